#include "engines/join/geometry.h"

size_t nq_subset_count(int lines, int size) {
  size_t ways = size >= 0 && size <= lines;
  for (int i = 0; i < size && ways; i++) ways = ways * (lines - i) / (i + 1);
  return ways;
}

uint32_t nq_set_to_lines(int parity, nq_set set) {
  uint32_t lines = 0;
  for (unsigned rest = set; rest; rest &= rest - 1)
    lines |= 1U << (2 * nq_lowest_bit(rest) + parity);
  return lines;
}

nq_set nq_set_from_lines(int parity, uint32_t lines) {
  unsigned set = 0;
  for (int i = 0; i < NQ_MAX_LINES; i++) set |= (lines >> (2 * i + parity) & 1) << i;
  return (nq_set)set;
}

nq_set nq_set_reversed(nq_set set, int count) {
  unsigned reversed = 0;
  for (unsigned rest = set; rest; rest &= rest - 1)
    reversed |= 1U << (count - 1 - nq_lowest_bit(rest));
  return (nq_set)reversed;
}

nq_moments nq_moments_of(uint32_t bits) {
  nq_moments moments = {.count = nq_popcount(bits)};
  for (; bits; bits &= bits - 1) {
    int x = nq_lowest_bit(bits);
    moments.sum += x;
    moments.squares += x * x;
  }
  return moments;
}

uint64_t nq_set_order(nq_set set) {
  const nq_moments moments = nq_moments_of(set);
  return (uint64_t)moments.sum << 32 | (uint64_t)moments.squares << 16 | set;
}
