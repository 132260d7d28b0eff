#include "core/input.h"

#include <errno.h>
#include <string.h>

#include "platform/bits.h"
#include "platform/files.h"

enum { BLOCKS_BETWEEN_POLLS = 16 };

bool nq_input_refill(nq_input *input) {
  input->end -= input->next;
  memmove(input->block, input->block + input->next, input->end);
  input->next = 0;
  if (input->text) {
    const size_t size = NQ_MIN(input->text_size, sizeof input->block - input->end);
    memcpy(input->block + input->end, input->text, size);
    input->text += size;
    input->text_size -= size;
    input->end += size;
    return size > 0;
  }
  while (!input->ended) {
    const bool is_ready = nq_wait_for_input(input->file);
    if ((!is_ready || ++input->refills % BLOCKS_BETWEEN_POLLS == 0) && input->should_stop &&
        input->should_stop(input->stop_context))
      return input->ended = input->stopped = true, false;
    if (!is_ready) continue;
    const ptrdiff_t got =
        nq_read_some(input->file, input->block + input->end, sizeof input->block - input->end);
    if (got > 0) return input->end += got, true;
    if (got < 0 && errno != EINTR && errno != EAGAIN) input->error = errno;
    input->ended = got == 0 || input->error;
  }
  return false;
}
