/* Included by each target's header, once it has set VEC_BYTES. */
typedef uint64_t vec __attribute__((vector_size(VEC_BYTES), may_alias));
/* In one declaration, these attributes crash GCC 14 for ARM64. */
typedef uint32_t aligned_vec32 __attribute__((vector_size(VEC_BYTES), may_alias));
typedef aligned_vec32 vec32 __attribute__((aligned(4)));

typedef uint8_t vec8 __attribute__((vector_size(VEC_BYTES), may_alias));

/* Picks elements of two vectors, by their indices in both. */
#ifdef __clang__
#define SHUFFLE(type, a, b, ...) __builtin_shufflevector((type)(a), (type)(b), __VA_ARGS__)
#else
#define SHUFFLE(type, a, b, ...) __builtin_shuffle((type)(a), (type)(b), (type){__VA_ARGS__})
#endif

enum { VEC_WORDS = VEC_BYTES / 8, VEC_BITS = VEC_BYTES * 8, VEC32_LANES = VEC_BYTES / 4 };

/* For targets that have no instruction with three inputs. */
NQ_INLINE vec vec_full_add_by_gates(vec *sum, vec a, vec b) {
  vec odd = a ^ b;
  vec carry = (a & b) | (*sum & odd);
  *sum ^= odd;
  return carry;
}

NQ_INLINE void vec_swap_bits_by_gates(vec *low, vec *high, vec lower, int width) {
  const vec change = (*low >> width ^ *high) & lower;
  *high ^= change;
  *low ^= change << width;
}

/* 0, 1, 2 and so on. */
NQ_INLINE vec32 vec32_indices(void) {
  static const uint32_t indices[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return *(const vec32 *)indices;
}
