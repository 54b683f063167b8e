//! Games on a GPU, through wgpu. This crate is internal to symlife.

#![forbid(unsafe_code)]

mod adapters;
mod dispatcher;
mod kernel;
mod piece;
mod self_test;
#[cfg(test)]
mod tests;
mod tuner;

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use symlife_engine::{Counts, Device, Match, Placed, Rule, Stopped, Torus};

pub use self::adapters::Adapter;
use self::dispatcher::{Job, Shared};
use self::kernel::{Kernel, Size};
use self::piece::{Game, Opening, Packer, Ticket};

/// How often a wait looks at its stop flag.
const TICK: Duration = Duration::from_millis(20);
/// A batch's pieces that may be unanswered, so that one is packed while two are with the device.
const AHEAD: usize = 3;

/// An open device. All engines that use it share its dispatches.
pub struct Gpu {
    name: String,
    device: wgpu::Device,
    sizes: [Size; 2],
    jobs: Sender<Job>,
    shared: Arc<Shared>,
    /// A forked child has neither the thread nor the driver's state.
    process: u32,
}

impl Gpu {
    /// The device with this index or this part in its name, or else the best that is hardware. It is opened and tested once.
    pub fn open(part: Option<&str>) -> Result<Arc<Gpu>, String> {
        static OPENED: Mutex<Vec<(Option<String>, Arc<Gpu>)>> = Mutex::new(Vec::new());
        let mut opened = OPENED.lock().unwrap_or_else(PoisonError::into_inner);
        opened.iter().try_for_each(|(_, gpu)| gpu.check_process())?;
        let is_wanted =
            |(known, gpu): &&(Option<String>, Arc<Gpu>)| known.as_deref() == part && gpu.shared.fault.get().is_none();
        if let Some((_, gpu)) = opened.iter().find(is_wanted) {
            return Ok(Arc::clone(gpu));
        }
        let adapter = Adapter::choose(part)?;
        let gpu = Arc::new(
            Gpu::new(&adapter).map_err(|cause| format!("the GPU {} cannot be used: {cause}", adapter.name()))?,
        );
        opened.push((part.map(str::to_owned), Arc::clone(&gpu)));
        Ok(gpu)
    }

    fn new(adapter: &Adapter) -> Result<Gpu, String> {
        let wanted = wgpu::DeviceDescriptor { required_limits: adapter.0.limits(), ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.0.request_device(&wanted)).map_err(|cause| cause.to_string())?;
        let (jobs, shared) = dispatcher::start(device.clone(), queue).map_err(|cause| cause.to_string())?;
        let gpu = Gpu {
            name: adapter.name(),
            sizes: Size::both(&device.limits()),
            device,
            jobs,
            shared,
            process: std::process::id(),
        };
        self_test::run(&gpu).map_err(|cause| format!("it failed its self-test: {cause}"))?;
        Ok(gpu)
    }

    /// As its driver gives it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Loses the device, as a driver's reset would. Tests use it.
    pub fn lose(&self) {
        self.device.destroy();
    }

    fn check_process(&self) -> Result<(), String> {
        let refusal = "a process that was forked after a GPU was opened cannot use one: start workers with spawn";
        (self.process == std::process::id()).then_some(()).ok_or_else(|| refusal.into())
    }

    fn size_for(&self, torus: Torus) -> Option<Size> {
        self.sizes.into_iter().find(|size| size.takes(torus))
    }

    fn wait(&self, output: &Receiver<Vec<u32>>, stop: &AtomicBool) -> Result<Vec<u32>, Stopped> {
        while !stop.load(Relaxed) {
            match output.recv_timeout(TICK) {
                Ok(words) => return Ok(words),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Stopped::Lost(
                        self.shared.fault.get_or_init(|| "its driver stopped".into()).trim().into(),
                    ));
                }
            }
        }
        Err(Stopped::Asked)
    }
}

impl Device for Gpu {
    fn takes(&self, torus: Torus) -> bool {
        self.size_for(torus).is_some()
    }

    fn play(&self, rule: Rule, matches: &[Match], games: &[Placed], stop: &AtomicBool) -> Result<Vec<Counts>, Stopped> {
        self.check_process().map_err(Stopped::Lost)?;
        let game = |(index, &Placed { of_match, places }): (usize, &Placed)| {
            let Match { shapes, torus, steps, .. } = matches[of_match as usize];
            Game { index, torus, steps, opening: Opening::Placed(shapes, places) }
        };
        let (mut left, mut ends) =
            (VecDeque::from_iter(games.iter().enumerate().map(game)), vec![Counts::default(); games.len()]);
        let (mut sent, wanted) = (VecDeque::<(Vec<Ticket>, _)>::new(), Arc::new(()));
        let kernel_for =
            |game: &Game| Kernel::new(self.size_for(game.torus).expect("it is given only what it takes"), rule);
        loop {
            while sent.len() < AHEAD
                && let Some(kernel) = left.front().map(kernel_for)
            {
                let (mut packer, work) = (Packer::new(kernel, rule), self.shared.work.load(Relaxed));
                while let Some(game) = left.pop_front_if(|game| kernel_for(game) == kernel && !packer.is_full(work)) {
                    packer.push(game);
                }
                let (reply, output) = mpsc::channel();
                // If the thread has ended, the wait says why.
                let _ = self.jobs.send(Job { piece: packer.piece, reply, wanted: Arc::downgrade(&wanted) });
                sent.push_back((packer.tickets, output));
            }
            let Some((tickets, output)) = sent.pop_front() else { return Ok(ends) };
            let output = self.wait(&output, stop)?;
            for ticket in tickets {
                // Long games go on first, so that few boards are held at a time.
                ticket
                    .redeem(&output, &mut ends)
                    .map_err(Stopped::Lost)?
                    .into_iter()
                    .for_each(|rest| left.push_front(rest));
            }
        }
    }
}
