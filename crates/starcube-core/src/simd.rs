//! Choosing instructions at run time, so that a default build is both portable and fast.

/// Runs `work` compiled for AVX2 and BMI2 if the processor has them, and else as it is. Only code that is
/// inlined into `work` gains, so mark the closure and what it calls `#[inline(always)]`.
#[inline(always)]
#[allow(unsafe_code, reason = "docs/benchmarks.md gives the gain")]
pub(crate) fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        if *HAS_AVX2 {
            // SAFETY: the processor has been found to have every feature that `with_avx2` enables.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}

/// `STARCUBE_PORTABLE` turns it off, to test and measure the fallback.
#[cfg(target_arch = "x86_64")]
static HAS_AVX2: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
    std::env::var_os("STARCUBE_PORTABLE").is_none()
        && is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
});
