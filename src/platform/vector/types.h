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
