/* Slices and cells from a separate plain search of each colour. That search also reproduces six of
 * the partial sums that ColorSplit published for n = 25 to 28. */
#ifndef NQ_TESTS_KNOWN_SLICES_H
#define NQ_TESTS_KNOWN_SLICES_H

#include "core/slice.h"

typedef struct {
  nq_slice slice;
  uint64_t count;
} known_slice;

static const known_slice known_slices[] = {
    {{8, 0x78, 0, false}, 0},
    {{8, 0x18, 0, false}, 0},
    {{9, 0x1e4, 0, false}, 0},
    {{9, 0x190, 0, false}, 0},
    {{12, 0x4f8, 0, false}, 41},
    {{12, 0x309, 0, false}, 5},
    {{13, 0x19cc, 0, false}, 156},
    {{13, 0x1981, 0, false}, 4},
    {{16, 0x58a7, 0, false}, 3941},
    {{16, 0x8166, 0, false}, 276},
    {{17, 0xb31d, 0, false}, 9954},
    {{17, 0x1d320, 0, false}, 390},
    {{20, 0x8ce35, 0, false}, 770359},
    {{20, 0xda19, 0, false}, 144206},
    {{21, 0x7be41, 0, false}, 899406},
    {{21, 0x3235c, 0, false}, 1220506},
    {{22, 0x3a9494, 0, false}, 3732158},
    {{22, 0x98625, 0, false}, 311517},
    {{23, 0x18d60f, 0, false}, 38735356},
    {{23, 0x37010b, 0, false}, 1250596},
    {{24, 0x212ded, 0, false}, 49156142},
    {{24, 0x601c8f, 0, false}, 11364616},
    {{25, 0x1ac453b, 0, false}, 1393733614},
    {{25, 0x8611ed, 0, false}, 171490734},
    {{26, 0x3dd928, 0, false}, 4379636553},
    {{26, 0xd10ee0, 0, false}, 600553119},
    {{27, 0xc469cf, 0, false}, 7722704104},
    {{28, 0x33de87c, 0, false}, 34303739248},
    {{22, 0x25b3c, 0x3e50a1, true}, 24},
    {{22, 0x370ee4, 0x3eb521, true}, 7},
    {{23, 0x2dd12c, 0x4b4867, true}, 40},
    {{23, 0x67ef40, 0x758ac7, true}, 4},
    {{24, 0x893c6d, 0xc316e6, true}, 288},
    {{24, 0xe12e5f, 0x2e5e3d, true}, 84},
    {{25, 0x1331cf2, 0x134e69c, true}, 1728},
    {{25, 0x127f273, 0x18d3c7e, true}, 188},
    {{26, 0x4fa43c, 0x1da5232, true}, 5576},
    {{26, 0x1958e3e, 0x2ae5c4d, true}, 2432},
    {{27, 0x5f92321, 0xfd2871, true}, 3367},
    {{27, 0x46e96e5, 0x7e0f919, true}, 2640},
    {{28, 0x27a7835, 0x93a4c6d, true}, 25404},
    {{28, 0x235bdce, 0x6f865b6, true}, 1780},
    {{29, 0x12ad4d72, 0xf0cd9c9, true}, 96425},
    {{29, 0x1a179bf1, 0x1f6de027, true}, 4216},
    {{30, 0x2932253d, 0xbf42271, true}, 66316},
    {{30, 0x6fa5a35, 0x8c4dedb, true}, 14280},
    {{31, 0x7b134e48, 0x39692d7, true}, 65892},
    {{31, 0x7a66f47, 0x6d3a568d, true}, 396274},
    {{32, 0x1b5874ba, 0x66215ee3, true}, 1781248},
    {{32, 0x3c18faf5, 0x723f9678, true}, 175041},
};

#endif
