#pragma once

/// Compiles a hot loop twice, for AVX2 and for any x86-64, and picks at run time. AVX2 alone brings no fused
/// multiply-add, so both versions give the same bits.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__)
#define VANTAGE_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VANTAGE_VECTORISED
#endif
