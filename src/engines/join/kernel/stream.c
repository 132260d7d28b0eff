#include "engines/join/kernel/stream.h"

#include <string.h>

#include "engines/join/kernel/pass.h"
#include "engines/join/model.h"

typedef struct {
  nq_pass pass;
  const nq_lanes *lanes;
  const nq_workspace *workspace;
  nq_quarter quarter;
  nq_set columns;
  size_t group;                        /* being listed */
  const nq_overlaid_quarter *overlaid; /* the same */
  int counter_bits;
  size_t most_groups;    /* of a pass; a multiple of the panels' width */
  size_t used, capacity; /* bytes of words in the pass */
} stream;

/* Room for the longest listing and its marker. */
enum { LEAST_CAPACITY = (MOST_LISTED + 1) * sizeof(uint64_t) };

static nq_status run_pass(stream *s) {
  nq_pass *pass = &s->pass;
  memset(pass->words + s->used, 0, 2 * VEC_BYTES);
  for (nq_segment *at = pass->segments; at < pass->segments + pass->segment_count; at++)
    nq_find_diagonals(&at->diagonals, &at->quarter, at->columns);
  nq_status status = pass->groups ? nq_pass_run(pass, s->lanes, s->workspace) : NQ_OK;
  pass->groups = pass->segment_count = 0;
  s->used = 0;
  return status;
}

static nq_status begin_group(stream *s, bool new_rows) {
  nq_pass *pass = &s->pass;
  if (s->group % s->most_groups == 0 || (new_rows && pass->segment_count == MOST_SEGMENTS) ||
      s->used + s->pass.word_bytes > s->capacity) {
    nq_status status = run_pass(s);
    if (status != NQ_OK) return status;
  }
  if (pass->groups == 0) {
    pass->first_group = (int)(s->group % s->most_groups);
    pass->counters->to.first_cell =
        cell_index(pass->counters->to.cells, 0, s->group - pass->first_group);
  }
  if (pass->groups == 0 || new_rows)
    pass->segments[pass->segment_count++] = (nq_segment){.quarter = s->quarter};
  return NQ_OK;
}

static void end_group(stream *s) {
  if (s->counter_bits) {
    memset(s->pass.words + s->used, MARKER_BYTE, sizeof(uint64_t));
    s->used += s->pass.word_bytes;
  }
  nq_segment *segment = &s->pass.segments[s->pass.segment_count - 1];
  segment->columns |= s->columns;
  segment->end = s->used;
  segment->groups++;
  s->pass.groups++;
}

static nq_status add_placements(void *context, const nq_placements *placements) {
  const uint64_t *words = placements->words;
  const size_t count = placements->count;
  stream *s = context;
  if (s->used + (count + 1) * s->pass.word_bytes > s->capacity) {
    /* Counts add up, so the rest of the group can go in the next pass. */
    end_group(s);
    nq_status status = run_pass(s);
    if (status == NQ_OK) status = begin_group(s, true);
    if (status != NQ_OK) return status;
  }
  const int shift = s->overlaid->word_shift;
  const uint64_t group = s->counter_bits ? 0 : s->group % s->most_groups;
  const uint64_t addend = s->overlaid->word_addend + (group << WORD_GROUP_SHIFT);
  if (s->pass.word_bytes == sizeof *words) {
    uint64_t *wide = (uint64_t *)(s->pass.words + s->used);
    for (size_t i = 0; i < count; i++) wide[i] = (words[i] << shift) + addend;
  } else {
    uint32_t *narrow = (uint32_t *)(s->pass.words + s->used);
    for (size_t i = 0; i < count; i++) narrow[i] = (uint32_t)((words[i] << shift) + addend);
  }
  s->used += count * s->pass.word_bytes;
  return NQ_OK;
}

static bool open_pass(stream *s, int queens, nq_cell_counts *cells, nq_arena *arena) {
  nq_pass *pass = &s->pass;
  pass->groups = pass->segment_count = 0;
  pass->tables = nq_tables_open(queens, arena);
  pass->counters = nq_counters_open(cells, s->counter_bits, arena);
  /* Half is left for further digits. Each filter lets about 60% by, so all the levels together
   * are about three times the first. Listing more than this at once would delay a stop. */
  pass->room = NQ_MIN(nq_arena_room(arena) / 2, 96 * NQ_MIB);
  pass->words = nq_arena_scratch(arena, pass->room);
  s->capacity = pass->room / 3;
  pass->word_bytes = word_bytes(queens, s->counter_bits);
  s->used = 0;
  return pass->tables && pass->counters && pass->words && s->capacity >= LEAST_CAPACITY;
}

static nq_status list_group(stream *s, const nq_tile *tile, const nq_overlay *overlay,
                            const nq_overlaid_quarter *overlaid, int d) {
  nq_status status = begin_group(s, d == 0);
  s->columns = 0;
  for (int i = 0; i < overlay->count && status == NQ_OK; i++) {
    const nq_set columns = nq_mapped_set(tile, overlay->colours[i].stream_columns, d);
    s->columns |= columns << overlaid[i].column_shift;
    s->overlaid = &overlaid[i];
    status = nq_list_placements(&overlaid[i].quarter, columns, add_placements, s);
  }
  if (status == NQ_OK) end_group(s);
  return status;
}

static nq_status list_groups(stream *s, const nq_tile *tile, const nq_overlay *overlay) {
  const int column_sets = tile->lists[overlay->colours[0].stream_columns.list].count;
  nq_overlaid_quarter overlaid[MOST_OVERLAID];
  size_t effort = 0;
  s->group = 0;
  for (int b = 0; b < tile->lists[NQ_B].count; b++) {
    s->quarter = nq_overlay_quarter(overlay, tile, b, overlaid);
    for (int d = 0; d < column_sets; d++, s->group++) {
      nq_status status = list_group(s, tile, overlay, overlaid, d);
      if (status != NQ_OK) return status;
      if (nq_stopped_after(s->workspace, &effort, nq_listing_effort(&s->quarter)))
        return NQ_STOPPED;
    }
  }
  return run_pass(s);
}

size_t nq_groups_in_cache(const nq_tile *tile, const nq_colour *colour,
                          const nq_workspace *workspace) {
  if (workspace->cache_bytes == 0) return SIZE_MAX;
  const int queens = nq_popcount(nq_mapped_set(tile, colour->stream_rows, 0));
  const size_t cells =
      (size_t)tile->lists[NQ_A].count * tile->lists[colour->lane_columns.list].count;
  /* Most reading is from the lower levels of the tree, which have a quarter of the words. */
  const size_t words = (size_t)nq_model_group_size(tile->n, queens) / 4;
  /* The lanes flow through the rest of the cache. */
  return workspace->cache_bytes / 4 * 3 / (cells + words * word_bytes(queens, DIGIT_BITS));
}

nq_status nq_stream_join(const nq_tile *tile, const nq_overlay *overlay, const nq_lanes *lanes,
                         int counter_bits, nq_cell_counts *cells, nq_workspace *workspace) {
  nq_arena *arena = &workspace->arena;
  const size_t scratch = arena->scratch;
  const int queens =
      nq_popcount(nq_mapped_set(tile, overlay->colours[0].stream_rows, 0)) + overlay->rows_differ;
  stream *s = nq_arena_scratch(arena, sizeof *s);
  if (!s || !nq_cell_counts_widen(cells, top_digit(counter_bits) + 1)) return NQ_ERROR_MEMORY;
  s->counter_bits = counter_bits;
  s->most_groups = cells->width;
  if (counter_bits == 0) {
    /* A word has 16 bits for its group. In a narrow pass, tables would cost more than steps. */
    const size_t fitting = nq_groups_in_cache(tile, overlay->colours, workspace);
    s->most_groups = NQ_MAX(NQ_MIN(fitting, (size_t)1 << 16) / WIDE_PANEL, 1) * WIDE_PANEL;
  }
  if (!open_pass(s, queens, cells, arena)) return NQ_ERROR_MEMORY;
  s->lanes = lanes;
  s->workspace = workspace;
  nq_status status = list_groups(s, tile, overlay);
  nq_arena_free_scratch(arena, scratch);
  return status == NQ_OK && cells->out_of_memory ? NQ_ERROR_MEMORY : status;
}
