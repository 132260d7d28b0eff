#include "native.h"

/* Solutions go to Python in batches, as one byte for each column. */
typedef struct {
  call call; /* first, as it is the callbacks' `user` */
  PyObject *deliver;
  nq_progress_fn report;
  bool stops;
  size_t size, limit;
  char bytes[1 << 16];
} batch;

/* `deliver` returns true to stop. */
static void deliver_batch(void *context) {
  batch *b = context;
  PyObject *stop = PyObject_CallFunction(b->deliver, "y#", b->bytes, (Py_ssize_t)b->size);
  b->stops = stop == Py_True;
  Py_XDECREF(stop);
}

/* Batches start small, so that the first solution comes at once. */
static int send_batch(batch *b) {
  const int failed = with_gil(&b->call, deliver_batch, b);
  b->size = 0;
  b->limit = Py_MIN(8 * b->limit + 1, sizeof b->bytes - NQ_MAX_BOARD_N);
  return failed || b->stops;
}

static int add_solution(const int32_t *columns, int n, void *user) {
  batch *b = user;
  for (int row = 0; row < n; row++) b->bytes[b->size++] = (char)columns[row];
  return b->size > b->limit && send_batch(b);
}

static int send_and_report(const nq_progress *progress, void *user) {
  batch *b = user;
  return send_batch(b) || b->report(progress, user);
}

NATIVE(solutions) {
  batch b = {0};
  nq_board board;
  int is_size = 0;
  if (!PyArg_ParseTuple(arguments, "O&pO&O", to_board, &board, &is_size, to_call, &b.call,
                        &b.deliver))
    return NULL;
  nq_options *options = &b.call.options;
  b.report = options->progress;
  options->progress = send_and_report;
  nq_result result;
  release_gil(&b.call);
  const nq_status status = is_size ? nq_list(board.n, add_solution, &b, options, &result)
                                   : nq_list_board(&board, add_solution, &b, options, &result);
  send_batch(&b);
  take_gil(&b.call);
  return outcome(status, result.message, Py_NewRef(Py_None));
}

NATIVE(first) {
  call c;
  nq_board board;
  int is_size = 0;
  if (!PyArg_ParseTuple(arguments, "O&pO&", to_board, &board, &is_size, to_call, &c)) return NULL;
  const Py_ssize_t rows = board.n >= 1 && board.n <= NQ_MAX_COLUMNS_N ? board.n : 1;
  PyObject *bytes = PyBytes_FromStringAndSize(NULL, rows * (Py_ssize_t)sizeof(int32_t));
  if (!bytes) return NULL;
  int32_t *columns = (int32_t *)PyBytes_AsString(bytes);
  nq_result result;
  release_gil(&c);
  const nq_status status = is_size ? nq_first(board.n, columns, &c.options, &result)
                                   : nq_first_board(&board, columns, &c.options, &result);
  take_gil(&c);
  return outcome(status, result.message, bytes);
}

static int keep_solution(const int32_t *columns, int n, void *next) {
  int32_t **to = next;
  memcpy(*to, columns, n * sizeof *columns);
  *to += n;
  return 0;
}

/* The Python side has checked the size, and that the bytes are not too many. */
NATIVE(sample) {
  call c;
  nq_board board;
  int is_size = 0;
  Py_ssize_t samples = 0;
  unsigned long long seed = 0;
  if (!PyArg_ParseTuple(arguments, "O&pnKO&", to_board, &board, &is_size, &samples, &seed, to_call,
                        &c))
    return NULL;
  PyObject *bytes =
      PyBytes_FromStringAndSize(NULL, samples * board.n * (Py_ssize_t)sizeof(int32_t));
  if (!bytes) return NULL;
  int32_t *next = (int32_t *)PyBytes_AsString(bytes);
  nq_result result;
  release_gil(&c);
  const nq_status status =
      is_size ? nq_sample(board.n, samples, seed, keep_solution, (void *)&next, &c.options, &result)
              : nq_sample_board(&board, samples, seed, keep_solution, (void *)&next, &c.options,
                                &result);
  take_gil(&c);
  return outcome(status, result.message, bytes);
}

static int add_bytes(const char *bytes, size_t size, void *list) {
  PyObject *piece = PyBytes_FromStringAndSize(bytes, (Py_ssize_t)size);
  const int failed = !piece || PyList_Append(list, piece) != 0;
  Py_XDECREF(piece);
  return failed;
}

NATIVE(draw) {
  nq_board board;
  if (!PyArg_ParseTuple(arguments, "O&", to_board, &board)) return NULL;
  PyObject *pieces = PyList_New(0);
  if (!pieces) return NULL;
  /* The drawing takes the queens from the board. */
  const int32_t columns[NQ_MAX_BOARD_N] = {0};
  nq_sheet *sheet = NULL;
  nq_status status = nq_sheet_open(&sheet, Py_MIN(board.n, NQ_MAX_BOARD_N), add_bytes, pieces,
                                   &(nq_sheet_options){.format = NQ_FORMAT_SVG});
  if (status == NQ_OK)
    status = nq_sheet_add_position(sheet, &(nq_position){board.n, columns, .board = &board});
  const nq_status closed = nq_sheet_close(sheet);
  return outcome(status == NQ_OK ? closed : status, "", pieces);
}
