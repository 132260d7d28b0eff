#include "cli/long_runs/writers.h"

#include <inttypes.h>

#include "cli/output/json.h"
#include "cli/output/print.h"
#include "cli/output/wording.h"

void print_writer(const char *indent, const nq_status_row *writer) {
  char date[QUANTITY_SIZE] = "unknown";
  if (!writer) {
    print("%s%7s %9s %9s %11s  %-20s  %s\n", indent, "Share", "Chunks", "Twice", "Core-hours",
          "Last seen", "Writer");
    return;
  }
  print("%s%6.1f%% %9" PRIu64 " %9" PRIu64 " %11.3f  %-20s  %s\n", indent, 100 * writer->fraction,
        writer->chunks, writer->chunks_twice, writer->seconds / 3600,
        writer->last_seen ? date_text(writer->last_seen, date) : date, writer->writer);
}

json_t *date_json(uint64_t date) {
  char text[QUANTITY_SIZE];
  return date ? json_string(date_text(date, text)) : json_null();
}

json_t *writer_json(const nq_status_row *writer) {
  return json_pack("{so sf sI sf sI so}", "writer", text_json(writer->writer), "fraction",
                   writer->fraction, "chunks_recorded", (json_int_t)writer->chunks,
                   "recorded_seconds", writer->seconds, "chunks_twice",
                   (json_int_t)writer->chunks_twice, "last_seen", date_json(writer->last_seen));
}
