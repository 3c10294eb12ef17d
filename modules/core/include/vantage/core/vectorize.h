#pragma once

/// Compiles a function's loops for AVX2 as well, to be chosen at run time. Without FMA both give the same numbers.
#if defined(__x86_64__) && !defined(__clang__)
#define VANTAGE_VECTORIZE [[gnu::target_clones("avx2", "default")]]
#else
#define VANTAGE_VECTORIZE
#endif
