//! The instruction sets that the kernels are compiled for.

use std::fmt;
use std::str::FromStr;

/// An instruction set for the kernels. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// Portable 64-bit words, or in a browser the vectors of WebAssembly.
    Scalar,
    /// 256-bit vectors on x86-64.
    Avx2,
    /// 512-bit vectors on x86-64.
    Avx512,
    /// 128-bit vectors on 64-bit Arm.
    Neon,
    /// A graphics processor, with the fastest of the others for the games that it does not take.
    Gpu,
}

impl Backend {
    const FASTEST_FIRST: [Backend; 4] = [Backend::Avx512, Backend::Avx2, Backend::Neon, Backend::Scalar];

    /// The back ends that this processor has, fastest first.
    pub fn available() -> Vec<Backend> {
        Self::FASTEST_FIRST.into_iter().filter(|backend| backend.is_available()).collect()
    }

    pub(crate) fn is_available(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        use std::arch::is_x86_feature_detected as has;
        match self {
            Backend::Scalar => true,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2 => has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt"),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512 => Backend::Avx2.is_available() && has!("avx512f") && has!("avx512bw") && has!("avx512vl"),
            #[cfg(target_arch = "aarch64")]
            Backend::Neon => true,
            _ => false,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Backend::Scalar => "scalar",
            Backend::Avx2 => "avx2",
            Backend::Avx512 => "avx512",
            Backend::Neon => "neon",
            Backend::Gpu => "gpu",
        }
    }
}

impl Default for Backend {
    /// The fastest that this processor has.
    fn default() -> Self {
        Backend::available()[0]
    }
}

impl FromStr for Backend {
    type Err = String;

    /// Reads `auto`, `gpu`, or the name of a back end that this processor has.
    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("auto") {
            return Ok(Backend::default());
        }
        let available = [Backend::available(), vec![Backend::Gpu]].concat();
        available.iter().copied().find(|backend| text.eq_ignore_ascii_case(backend.name())).ok_or_else(|| {
            let names: Vec<_> = available.iter().map(|backend| backend.name()).collect();
            format!("this processor has no backend {text:?}: choose auto, {}", names.join(", "))
        })
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

crate::serde_as_text!(Backend);
