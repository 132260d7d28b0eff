/* The filter works in stages. Each places some more queens in every particle, weighs the
 * particles, and copies heavy ones over light ones. The product of the stages' mean weights is
 * the estimate.
 *
 * A particle's outlook is a guess at how many completions it has. Its weight is multiplied by
 * that at one stage and divided by it at the next, so the guess only decides which particles
 * go on.
 */
#include "engines/monte_carlo/particles.h"

#include <math.h>
#include <string.h>

#include "engines/monte_carlo/last_rows.h"
#include "engines/monte_carlo/mean_field.h"

typedef struct {
  const nq_guide *guide;
  nq_workspace *workspace;
  size_t effort;
  nq_random random;
  int count;
  size_t size; /* of a particle */
  char *particles;
  uint32_t *bit_of_column;
} population;

NQ_INLINE nq_particle *particle_at(const population *all, int index) {
  return (nq_particle *)(void *)(all->particles + index * all->size);
}

NQ_INLINE uint8_t *free_lines(const nq_guide *guide, nq_particle *particle) {
  return (uint8_t *)(particle->columns + guide->placed_rows);
}

/* At least 57 lines, from this one on. */
NQ_INLINE uint64_t lines_from(const uint8_t *lines, unsigned line) {
  uint64_t word = 0;
  memcpy(&word, lines + line / 8, sizeof word);
  return word >> line % 8;
}

NQ_INLINE void take_line(uint8_t *lines, unsigned line) {
  lines[line / 8] &= (uint8_t) ~(1U << line % 8);
}

/* A particle's free columns in blocks, since every row meets the same ones. */
static void split_columns(const nq_guide *guide, int blocks, const uint8_t *lines,
                          uint64_t *columns) {
  for (int block = 0, first = 0; block < blocks; block++, first += guide->block_width)
    columns[block] =
        lines_from(lines, first) & nq_low_bits(NQ_MIN(guide->block_width, guide->n - first));
}

/* The weight of a row's open squares, which is below 2^16 * NQ_MAX_ESTIMATE_N. If `open` is not
 * NULL, each block gets its squares there, and the weight up to its end in `sums`. */
NQ_INLINE uint32_t weigh_open_squares(const nq_guide *guide, int blocks, const uint8_t *lines,
                                      const uint64_t *columns, int row, const uint16_t *weights,
                                      bool has_board, uint64_t *open, uint32_t *sums) {
  const unsigned rising = nq_first_rising(guide->n, row);
  const unsigned falling = nq_first_falling(guide->n, row);
  const size_t step = guide->block_width / 8;
  const uint8_t *rising_at = lines + rising / 8;
  const uint8_t *falling_at = lines + falling / 8;
  uint32_t sum = 0;
  for (int block = 0; block < blocks; block++, rising_at += step, falling_at += step) {
    uint64_t squares =
        columns[block] & lines_from(rising_at, rising % 8) & lines_from(falling_at, falling % 8);
    if (has_board) squares &= guide->allowed[row] >> block * guide->block_width;
    sum += weights[block] * (uint32_t)nq_popcount(squares);
    if (open) open[block] = squares, sums[block] = sum;
  }
  return sum;
}

/* A product of many factors, which takes a logarithm only when it nears the limit of a double. */
typedef struct {
  double ln, rest;
} product;

NQ_INLINE void multiply(product *p, double factor) {
  p->rest *= factor;
  if (NQ_RARELY(p->rest > 1e280)) *p = (product){p->ln + log(p->rest), 1};
}

/* Returns the log of the particle's weight after the stage. */
NQ_INLINE double advance(const nq_guide *guide, int begin, const nq_particle_stage *stage,
                         nq_particle *particle, nq_random *random, bool has_board) {
  const int n = guide->n;
  const int blocks = guide->blocks;
  uint8_t *lines = free_lines(guide, particle);
  uint64_t columns[NQ_MOST_BLOCKS];
  uint64_t open[NQ_MOST_BLOCKS];
  uint32_t sums[NQ_MOST_BLOCKS];
  split_columns(guide, blocks, lines, columns);
  product against = {0, 1}; /* the odds against the squares that were drawn */
  for (int i = begin; i < stage->end; i++) {
    const int row = guide->order[i];
    const uint16_t *weights = guide->weights + (size_t)i * blocks;
    const uint32_t sum =
        weigh_open_squares(guide, blocks, lines, columns, row, weights, has_board, open, sums);
    if (sum == 0) return -INFINITY;
    const uint32_t drawn = (uint32_t)nq_random_below(random, sum);
    int block = 0;
    for (int other = 0; other < blocks - 1; other++) block += sums[other] <= drawn;
    const int member = nq_random_member(random, open[block]);
    const int column = block * guide->block_width + member;
    multiply(&against, (double)sum / weights[block]);
    particle->columns[i] = (uint16_t)column;
    columns[block] ^= nq_bit(member);
    take_line(lines, column);
    take_line(lines, nq_first_rising(n, row) + column);
    take_line(lines, nq_first_falling(n, row) + column);
  }

  product outlook = {0, 1};
  const uint16_t *weights = stage->outlook;
  for (int i = stage->end; i < guide->rows; i++, weights += blocks)
    multiply(&outlook, weigh_open_squares(guide, blocks, lines, columns, guide->order[i], weights,
                                          has_board, NULL, NULL));
  if (outlook.rest == 0) return -INFINITY;
  for (int i = 0; i < stage->end; i++) {
    const float *costs = stage->line_costs + particle->columns[i];
    outlook.ln -= costs[0] + costs[nq_first_rising(n, guide->order[i])] +
                  costs[nq_first_falling(n, guide->order[i])];
  }
  const double earlier = particle->ln_outlook;
  particle->ln_outlook = outlook.ln + log(outlook.rest);
  return against.ln + log(against.rest) + particle->ln_outlook - earlier;
}

static bool advance_all(population *all, int begin, const nq_particle_stage *stage) {
  const nq_guide *guide = all->guide;
  for (int i = 0; i < all->count; i++) {
    nq_particle *particle = particle_at(all, i);
    particle->ln_weight = guide->allowed
                              ? advance(guide, begin, stage, particle, &all->random, true)
                              : advance(guide, begin, stage, particle, &all->random, false);
    if (nq_stopped_after(all->workspace, &all->effort,
                         (size_t)3 * (guide->rows - begin) * guide->blocks))
      return false;
  }
  return true;
}

/* Systematic resampling: `wanted` evenly spaced points fall on the weights, and give each particle
 * its copies. Returns the log of the mean weight. */
static double resample(population *all, int wanted) {
  double most = -INFINITY;
  for (int i = 0; i < all->count; i++) most = NQ_MAX(most, particle_at(all, i)->ln_weight);
  if (most == -INFINITY) return most;
  double sum = 0;
  for (int i = 0; i < all->count; i++) {
    nq_particle *particle = particle_at(all, i);
    sum += particle->weight = exp(particle->ln_weight - most);
  }
  const double offset = nq_random_fraction(&all->random);
  double so_far = 0;
  for (int i = 0, given = 0; i < all->count; i++) {
    nq_particle *particle = particle_at(all, i);
    so_far += particle->weight;
    /* The last sum is `sum` to the bit, so all the points are given out. */
    const int points = NQ_MIN((int)(so_far / sum * wanted + offset), wanted);
    particle->copies = points - given;
    given = points;
  }
  return most + log(sum / all->count);
}

/* Further copies take the places of the particles that have none. */
static void make_copies(const population *all) {
  for (int i = 0, vacant = 0; i < all->count; i++) {
    nq_particle *particle = particle_at(all, i);
    for (; particle->copies > 1; particle->copies--) {
      while (particle_at(all, vacant)->copies) vacant++;
      memcpy(particle_at(all, vacant), particle, all->size);
      particle_at(all, vacant)->copies = 1;
    }
  }
}

static uint64_t complete(const population *all, nq_particle *particle, uint64_t most,
                         int32_t *solution) {
  const nq_guide *guide = all->guide;
  const int n = guide->n;
  const uint8_t *lines = free_lines(guide, particle);
  nq_last_rows last = {.bit_of_column = all->bit_of_column};
  for (int first = 0; first < n; first += NQ_WIDEST_BLOCK)
    for (uint64_t columns =
             lines_from(lines, first) & nq_low_bits(NQ_MIN(NQ_WIDEST_BLOCK, n - first));
         columns; columns &= columns - 1) {
      last.column[last.count] = first + nq_lowest_bit(columns);
      last.bit_of_column[last.column[last.count]] = 1U << last.count;
      last.count++;
    }
  for (int i = 0; i < last.count; i++) {
    const int row = last.row[i] = guide->order[guide->placed_rows + i];
    for (int j = 0; j < last.count; j++) {
      const int column = last.column[j];
      const uint64_t is_open = lines_from(lines, nq_first_rising(n, row) + column) &
                               lines_from(lines, nq_first_falling(n, row) + column) &
                               (guide->allowed ? guide->allowed[row] >> column : 1) & 1;
      last.open[i] |= (uint32_t)is_open << j;
    }
  }
  const uint64_t count = nq_count_last_rows(&last, most, solution);
  for (int j = 0; j < last.count; j++) last.bit_of_column[last.column[j]] = 0;
  return count;
}

/* Copies would have the same completions, so each particle is counted once for all of its own. */
static bool complete_all(population *all) {
  for (int i = 0; i < all->count; i++) {
    nq_particle *particle = particle_at(all, i);
    const uint64_t count = particle->copies ? complete(all, particle, UINT64_MAX, NULL) : 0;
    particle->ln_weight =
        count ? log((double)count * particle->copies) - particle->ln_outlook : -INFINITY;
    if (nq_stopped_after(all->workspace, &all->effort, 1000 + 200 * count)) return false;
  }
  return true;
}

static void draw_solution(population *all, int32_t *solution) {
  const nq_guide *guide = all->guide;
  int index = 0;
  while (particle_at(all, index)->copies == 0) index++;
  nq_particle *particle = particle_at(all, index);
  for (int row = 0; guide->allowed && row < guide->n; row++)
    solution[row] = guide->start.column[row];
  for (int i = 0; i < guide->placed_rows; i++) solution[guide->order[i]] = particle->columns[i];
  const uint64_t count = complete(all, particle, UINT64_MAX, NULL);
  complete(all, particle, 1 + nq_random_below(&all->random, count), solution);
}

static void start_particles(const population *all) {
  const nq_guide *guide = all->guide;
  nq_particle *first = particle_at(all, 0);
  memset(first, 0xff, all->size);
  first->ln_outlook = 0;
  first->copies = 1;
  for (int column = 0; guide->allowed && column < guide->n; column++)
    if (!(guide->start.columns >> column & 1)) take_line(free_lines(guide, first), column);
  for (int i = 1; i < all->count; i++) memcpy(particle_at(all, i), first, all->size);
}

static nq_status run(population *all, double *ln_count, int32_t *solution) {
  const nq_guide *guide = all->guide;
  start_particles(all);
  *ln_count = 0;
  for (int i = 0; i < guide->stage_count; i++) {
    if (i > 0) make_copies(all);
    if (!advance_all(all, i ? guide->stages[i - 1].end : 0, &guide->stages[i])) return NQ_STOPPED;
    *ln_count += resample(all, all->count);
    if (*ln_count == -INFINITY) return NQ_OK;
  }
  if (!complete_all(all)) return NQ_STOPPED;
  *ln_count += resample(all, 1);
  if (solution && *ln_count > -INFINITY) draw_solution(all, solution);
  return NQ_OK;
}

NQ_DECLARE_PARTICLE_FILTER(NQ_PER_TARGET(nq_filter_particles));

nq_status NQ_PER_TARGET(nq_filter_particles)(const nq_guide *guide, int particles, nq_random random,
                                             nq_workspace *workspace, double *ln_count,
                                             int32_t *solution) {
  nq_arena *arena = &workspace->arena;
  const size_t mark = arena->scratch;
  const size_t table_size = 3 * (size_t)guide->n * sizeof(uint32_t);
  population all = {.guide = guide,
                    .workspace = workspace,
                    .random = random,
                    .count = guide->placed_rows ? particles : 1,
                    .size = nq_particle_size(guide)};
  uint32_t *table = nq_arena_scratch(arena, table_size);
  all.particles = nq_arena_scratch(arena, all.count * all.size);
  nq_status status = NQ_ERROR_MEMORY;
  if (table && all.particles) {
    all.bit_of_column = (uint32_t *)memset(table, 0, table_size) + guide->n;
    status = run(&all, ln_count, solution);
  }
  nq_arena_free_scratch(arena, mark);
  return status;
}
