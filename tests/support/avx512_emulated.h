/* The real AVX-512 header over SIMDe's portable intrinsics. This tests the 512-bit source on a CPU
 * that cannot run it. It says nothing of speed, nor of the machine code that a compiler makes. */
#include <immintrin.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512/cast.h>
#include <simde/x86/avx512/setzero.h>

/* insert.h needs setzero.h, but does not include it. */
#include <simde/x86/avx512/compress.h>
#include <simde/x86/avx512/insert.h>
#include <simde/x86/avx512/madd.h>
#include <simde/x86/avx512/max.h>
#include <simde/x86/avx512/min.h>
#include <simde/x86/avx512/ternarylogic.h>
#include <simde/x86/avx512/test.h>
#include <simde/x86/avx512/unpackhi.h>
#include <simde/x86/avx512/unpacklo.h>

/* SIMDe 0.7.2 has a wrong alias for the first, and lacks the others. */
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#undef _mm512_madd_epi16
#define _mm512_madd_epi16 simde_mm512_madd_epi16
#undef _mm512_testn_epi32_mask
#define _mm512_testn_epi32_mask(a, b) (uint16_t) ~simde_mm512_test_epi32_mask(a, b)
#undef _mm512_testn_epi64_mask
#define _mm512_testn_epi64_mask(a, b) (uint8_t) ~simde_mm512_test_epi64_mask(a, b)
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

#include "platform/vector/avx512.h"
