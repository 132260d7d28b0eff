#include "cli/estimates/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/output/wording.h"

static bool has_cost(const estimate *e) {
  return e->result.engine != NQ_ENGINE_AUTO;
}

static bool is_rough(const estimate *e) {
  return e->result.time_samples == 0 && e->result.chunks > 0;
}

/* In decimal, or "" if there is none. */
static nq_reference published(const estimate *e, char text[NQ_DECIMAL_SIZE]) {
  nq_uint128 count;
  const nq_reference reference = e->of_board ? NQ_REFERENCE_NONE : nq_known_count(e->n, 0, &count);
  text[0] = '\0';
  if (reference) nq_to_decimal(count, text);
  return reference;
}

/* From its logarithm, since a double holds Q(n) only up to about n=200. */
static const char *count_text(double ln_count, nq_interval precision, char text[QUANTITY_SIZE]) {
  if (ln_count == INFINITY) return "unknown";
  const double width = precision.high - precision.low;
  const int decimals = width < 0.02 ? 3 : width < 0.4 ? 2 : 1;
  double exponent = floor(ln_count / M_LN10);
  double leading = exp(ln_count - exponent * M_LN10);
  if (leading >= 10 - 0.5 * pow(10, -decimals)) leading /= 10, exponent++;
  if (exponent < 5)
    (void)snprintf(text, QUANTITY_SIZE, "%.*g", exponent < 4 ? 4 : 5, exp(ln_count));
  else
    (void)snprintf(text, QUANTITY_SIZE, "%.*fe%.0f", decimals, leading, exponent);
  return text;
}

static void print_cost(const estimate *of) {
  const nq_estimate_result *e = &of->result;
  char text[3][QUANTITY_SIZE];
  print("Core-seconds: %.4g (%.4g to %.4g)%s\n", e->core_seconds.value, e->core_seconds.low,
        e->core_seconds.high, is_rough(of) ? ", a rough guess and no measurement" : "");
  print("Wall time:    %s (%s to %s) on %d thread%s\n",
        duration_text(e->wall_seconds.value, text[0]), duration_text(e->wall_seconds.low, text[1]),
        duration_text(e->wall_seconds.high, text[2]), e->threads, plural(e->threads));
  print("Memory:       at most %s\n", bytes_text((double)e->memory, text[0]));
  print("Journal:      about %s, for %" PRIu64 " chunk%s\n",
        bytes_text((double)e->journal_bytes, text[0]), e->chunks, plural(e->chunks));
}

void print_estimate(const estimate *e) {
  const nq_estimate_result *result = &e->result;
  const nq_interval ln = result->ln_count;
  char text[4][NQ_DECIMAL_SIZE];
  (void)snprintf(text[0], QUANTITY_SIZE, e->of_board ? "Completions:" : "Q(%d):", e->n);
  if (result->is_exact)
    print("%-14s%s, counted exactly\n", text[0], nq_to_decimal(result->exact_count, text[1]));
  else if (ln.value == -INFINITY && ln.high == INFINITY)
    print("%-14sunknown, since no sample found one\n", text[0]);
  else
    print("%-14s%s (%s to %s)\n", text[0], count_text(ln.value, ln, text[1]),
          count_text(ln.low, ln, text[2]), count_text(ln.high, ln, text[3]));
  (void)snprintf(text[0], QUANTITY_SIZE, e->of_board ? "Logarithm:" : "ln Q(%d):", e->n);
  if (isfinite(ln.value) && !result->is_exact)
    print("%-14s%.4f (%.4f to %.4f)\n", text[0], ln.value, ln.low, ln.high);
  const nq_reference reference = published(e, text[0]);
  if (reference)
    print("%-14s%s\n", reference == NQ_REFERENCE_REPORTED ? "Reported:" : "Published:", text[0]);
  if (has_cost(e)) print_cost(e);
  if (result->is_exact) return;
  print("Samples:      %" PRIu64 " for the count", result->count_samples);
  if (has_cost(e))
    print(" and %" PRIu64 " for the time (%s, %s)", result->time_samples,
          nq_engine_name(result->engine), nq_kernel_name(result->kernel));
  print("; 95%% intervals\n");
}

void print_estimate_row(const estimate *e) {
  if (!e) {
    print("%5s  %-12s %11s %9s  %-19s %s\n", "n", "Q(n)", "ln Q(n)", "95% +-", "CPU time",
          "Published");
    return;
  }
  const nq_interval ln = e->result.ln_count;
  char text[3][NQ_DECIMAL_SIZE];
  const bool is_reported = published(e, text[0]) == NQ_REFERENCE_REPORTED;
  print("%5d  %-12s ", e->n, count_text(isfinite(ln.value) ? ln.value : ln.high, ln, text[1]));
  if (isfinite(ln.value))
    print("%11.4f %9.4f", ln.value, fmax(ln.high - ln.value, ln.value - ln.low));
  else
    print("%11s %9s", "-", "-");
  print("  %-19s %s%s\n", has_cost(e) ? duration_text(e->result.core_seconds.value, text[2]) : "-",
        *text[0] ? text[0] : "-", is_reported ? " (reported)" : "");
}

void print_estimate_csv(const estimate *e) {
  if (!e) {
    print(
        "n,count,count_low,count_high,ln_count,ln_count_low,ln_count_high,core_seconds,"
        "core_seconds_low,core_seconds_high,reliable,count_reliable,published\r\n");
    return;
  }
  const nq_interval figures[] = {
      e->result.count, e->result.ln_count,
      has_cost(e) ? e->result.core_seconds : (nq_interval){NAN, NAN, NAN}};
  char count[NQ_DECIMAL_SIZE];
  published(e, count);
  print("%d", e->n);
  for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
    print_csv_number(figures[i].value);
    print_csv_number(figures[i].low);
    print_csv_number(figures[i].high);
  }
  print(",%s,%s,%s\r\n", e->result.reliable ? "true" : "false",
        e->result.count_reliable ? "true" : "false", count);
}

json_t *estimate_json(const estimate *of) {
  static const char *const of_cost[] = {"core_seconds", "core_seconds_low", "core_seconds_high",
                                        "wall_seconds", "wall_seconds_low", "wall_seconds_high",
                                        "memory_bytes", "time_samples",     "engine",
                                        "rough",        "chunks",           "journal_bytes"};
  const nq_estimate_result *e = &of->result;
  char count[NQ_DECIMAL_SIZE];
  published(of, count);
  // clang-format off
  json_t *object = json_pack(
      "{si so so so  so so so so  sf sf sf sf sf sf  sI sI sI sb sb so  ss ss si sf sb sI sI so}",
      "n", of->n,
      "count", real_json(e->count.value),
      "count_low", real_json(e->count.low),
      "count_high", real_json(e->count.high),

      "ln_count", real_json(e->ln_count.value),
      "ln_count_low", real_json(e->ln_count.low),
      "ln_count_high", real_json(e->ln_count.high),
      "published", text_json(count),

      "core_seconds", e->core_seconds.value,
      "core_seconds_low", e->core_seconds.low,
      "core_seconds_high", e->core_seconds.high,
      "wall_seconds", e->wall_seconds.value,
      "wall_seconds_low", e->wall_seconds.low,
      "wall_seconds_high", e->wall_seconds.high,

      "memory_bytes", (json_int_t)e->memory,
      "count_samples", (json_int_t)e->count_samples,
      "time_samples", (json_int_t)e->time_samples,
      "reliable", e->reliable,
      "count_reliable", e->count_reliable != 0,
      "seconds_needed", real_json(e->reliable ? NAN : e->seconds_needed),

      "engine", nq_engine_name(e->engine),
      "kernel", nq_kernel_name(e->kernel),
      "threads", e->threads,
      "seconds", e->seconds,
      "rough", is_rough(of),
      "chunks", (json_int_t)e->chunks,
      "journal_bytes", (json_int_t)e->journal_bytes,
      "exact_count", e->is_exact ? decimal_json(e->exact_count) : json_null());
  // clang-format on
  /* Replacing a value with null takes no memory, and so cannot fail. */
  for (size_t i = 0; object && !has_cost(of) && i < sizeof of_cost / sizeof *of_cost; i++)
    json_object_set_new(object, of_cost[i], json_null());
  return object;
}
