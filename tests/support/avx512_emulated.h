/* The real AVX-512 header over SIMDe's portable intrinsics. This tests the 512-bit source on a CPU
 * that cannot run it. It says nothing of speed, nor of the machine code that a compiler makes. */
#include <immintrin.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512/compress.h>
#include <simde/x86/avx512/min.h>
#include <simde/x86/avx512/ternarylogic.h>
#include <simde/x86/avx512/test.h>

#include "machine/vector/avx512.h"
