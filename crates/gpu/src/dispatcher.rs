//! The thread that feeds a device. Whatever pieces are waiting go into one dispatch, whichever engines sent them, and
//! the next is sent off before the last is read.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock, Weak};
use std::time::{Duration, Instant};

use wgpu::BufferUsages as Usage;

use crate::kernel::Kernel;
use crate::piece::{MAX_GAMES, MAX_WORDS, Piece, Record};
use crate::tuner::{FIRST_WORK, Timing};

const IN_FLIGHT: usize = 2;
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Job {
    pub piece: Piece,
    pub reply: Sender<Vec<u32>>,
    /// It is gone once the sender has stopped waiting.
    pub wanted: Weak<()>,
}

/// What the thread shares with those who send it jobs.
#[derive(Default)]
pub struct Shared {
    /// The most in one dispatch, in words times steps.
    pub work: AtomicU64,
    /// Why the device can no longer be used.
    pub fault: OnceLock<String>,
    #[cfg(test)]
    pub drops_dispatches: std::sync::atomic::AtomicBool,
}

/// The buffers of one dispatch.
struct Slot {
    games: wgpu::Buffer,
    shapes: wgpu::Buffer,
    outputs: wgpu::Buffer,
    readable: wgpu::Buffer,
    bindings: wgpu::BindGroup,
}

struct Flight {
    slot: Slot,
    jobs: Vec<Job>,
    /// The pieces of all the jobs.
    piece: Piece,
    bytes: u64,
    /// There is none if the device is lost.
    submission: Option<wgpu::SubmissionIndex>,
    mapped: Receiver<Result<(), wgpu::BufferAsyncError>>,
    since: Instant,
}

struct Dispatcher {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layout: wgpu::BindGroupLayout,
    pipelines: Vec<(Kernel, wgpu::ComputePipeline)>,
    /// That of the last dispatch. Metal reports one that it has dropped as done, so each result must hold its number.
    serial: u32,
    shared: Arc<Shared>,
}

/// Starts the thread. It ends, and drops every job, at the device's first fault.
pub fn start(device: wgpu::Device, queue: wgpu::Queue) -> std::io::Result<(Sender<Job>, Arc<Shared>)> {
    let shared = Arc::new(Shared { work: FIRST_WORK.into(), ..Shared::default() });
    let (erring, lost) = (Arc::clone(&shared), Arc::clone(&shared));
    device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| _ = erring.fault.set(error.to_string())));
    device
        .set_device_lost_callback(move |reason, words| _ = lost.fault.set(format!("it was lost ({reason:?}) {words}")));
    let entries = [true, true, false].map(|read_only| wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Storage { read_only },
        has_dynamic_offset: false,
        min_binding_size: None,
    });
    let entry = |(ty, binding)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty,
        count: None,
    };
    let entries = Vec::from_iter(entries.into_iter().zip(0..).map(entry));
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
    let mut dispatcher =
        Dispatcher { device, queue, layout, pipelines: Vec::new(), serial: 0, shared: Arc::clone(&shared) };
    let (sender, jobs) = mpsc::channel();
    std::thread::Builder::new().name("symlife-gpu".into()).spawn(move || dispatcher.serve(&jobs))?;
    Ok((sender, shared))
}

impl Dispatcher {
    fn serve(&mut self, jobs: &Receiver<Job>) {
        let mut free = Vec::from_iter((0..IN_FLIGHT).map(|_| self.slot()));
        let (mut waiting, mut flights) = (VecDeque::new(), VecDeque::new());
        while self.shared.fault.get().is_none() {
            if waiting.is_empty() && flights.is_empty() {
                let Ok(job) = jobs.recv() else { return };
                waiting.push_back(job);
            }
            waiting.extend(jobs.try_iter());
            waiting.retain(|job: &Job| job.wanted.strong_count() > 0);
            if !waiting.is_empty()
                && let Some(slot) = free.pop()
            {
                flights.push_back(self.launch(slot, &mut waiting));
            } else if let Some(flight) = flights.pop_front() {
                match self.land(&flight) {
                    Ok(()) => free.push(flight.slot),
                    Err(cause) => _ = self.shared.fault.set(cause),
                }
                // The next has only now got the device.
                flights.iter_mut().for_each(|flight| flight.since = Instant::now());
            }
        }
    }

    fn slot(&self) -> Slot {
        let buffer = |bytes: usize, usage| {
            self.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: bytes as u64,
                usage,
                mapped_at_creation: false,
            })
        };
        let games = buffer(MAX_GAMES * size_of::<Record>(), Usage::STORAGE | Usage::COPY_DST);
        let shapes = buffer(4 * MAX_WORDS, Usage::STORAGE | Usage::COPY_DST);
        let outputs = buffer(4 * MAX_WORDS, Usage::STORAGE | Usage::COPY_SRC);
        let bound = [&games, &shapes, &outputs].into_iter().zip(0..);
        let entries = Vec::from_iter(
            bound.map(|(buffer, binding)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() }),
        );
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &entries,
        });
        Slot { readable: buffer(4 * MAX_WORDS, Usage::MAP_READ | Usage::COPY_DST), games, shapes, outputs, bindings }
    }

    fn pipeline(&mut self, kernel: Kernel) -> wgpu::ComputePipeline {
        if let Some((_, known)) = self.pipelines.iter().find(|(known, _)| *known == kernel) {
            return known.clone();
        }
        let source = wgpu::ShaderSource::Wgsl(kernel.source().into());
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(&self.layout)], ..Default::default() };
        let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            module: &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            entry_point: None,
            // The shader writes all that it relies on.
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        });
        self.pipelines.push((kernel, pipeline.clone()));
        pipeline
    }

    /// Sends off the first job, with all others that fit beside it.
    fn launch(&mut self, slot: Slot, waiting: &mut VecDeque<Job>) -> Flight {
        let (mut all, mut jobs, work) =
            (Piece::new(waiting[0].piece.kernel), Vec::new(), self.shared.work.load(Relaxed));
        for job in std::mem::take(waiting) {
            if all.has_room_for(&job.piece, work) {
                all.append(&job.piece);
                jobs.push(job);
            } else {
                waiting.push_back(job);
            }
        }
        self.serial = self.serial.checked_add(1).unwrap_or(1);
        all.number(self.serial);
        let (pipeline, bytes) = (self.pipeline(all.kernel), 4 * all.output_words as u64);
        self.queue.write_buffer(&slot.games, 0, bytemuck::cast_slice(&all.records));
        self.queue.write_buffer(&slot.shapes, 0, bytemuck::cast_slice(&all.shapes));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        {
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &slot.bindings, &[]);
            pass.dispatch_workgroups(all.records.len() as u32, 1, 1);
        }
        encoder.copy_buffer_to_buffer(&slot.outputs, 0, &slot.readable, 0, bytes);
        #[cfg(test)]
        if self.shared.drops_dispatches.load(Relaxed) {
            encoder = self.device.create_command_encoder(&Default::default());
        }
        let (submission, (sender, mapped)) = (self.queue.submit([encoder.finish()]), mpsc::channel());
        slot.readable.map_async(wgpu::MapMode::Read, ..bytes, move |result| _ = sender.send(result));
        Flight { slot, jobs, piece: all, bytes, submission, mapped, since: Instant::now() }
    }

    fn land(&self, flight: &Flight) -> Result<(), String> {
        let wait = wgpu::PollType::Wait { submission_index: flight.submission.clone(), timeout: Some(PATIENCE) };
        self.device.poll(wait).map_err(|cause| cause.to_string())?;
        flight.mapped.recv_timeout(PATIENCE).map_err(|cause| cause.to_string())?.map_err(|cause| cause.to_string())?;
        if let Some(fault) = self.shared.fault.get() {
            return Err(fault.clone());
        }
        let taken = flight.since.elapsed();
        let view = flight.slot.readable.get_mapped_range(..flight.bytes).map_err(|cause| cause.to_string())?;
        let mut words: &[u32] = bytemuck::cast_slice(&view);
        if !flight.piece.is_answered_by(words) {
            return Err("it dropped a dispatch, and reported it as done".into());
        }
        let timing = Timing { asked: flight.piece.work, played: flight.piece.work_played(words), taken };
        self.shared.work.store(timing.tuned(self.shared.work.load(Relaxed)), Relaxed);
        for job in &flight.jobs {
            let _ =
                job.reply.send(words.split_off(..job.piece.output_words).expect("each job has its output").to_vec());
        }
        drop(view);
        flight.slot.readable.unmap();
        Ok(())
    }
}
