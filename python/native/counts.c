#include "native.h"

NATIVE(count) {
  call c;
  nq_board board;
  int is_size = 0;
  if (!PyArg_ParseTuple(arguments, "O&pO&", to_board, &board, &is_size, to_call, &c)) return NULL;
  nq_result result;
  release_gil(&c);
  const nq_status status = is_size ? nq_count(board.n, &c.options, &result)
                                   : nq_count_board(&board, &c.options, &result);
  take_gil(&c);
  return outcome(status, result.message, from_count(result.count));
}

NATIVE(count_slice) {
  call c;
  int n = 0;
  int is_cell = 0;
  unsigned rows = 0;
  unsigned columns = 0;
  if (!PyArg_ParseTuple(arguments, "iIIpO&", &n, &rows, &columns, &is_cell, to_call, &c))
    return NULL;
  nq_result result;
  release_gil(&c);
  const nq_status status = is_cell ? nq_count_cell(n, rows, columns, &c.options, &result)
                                   : nq_count_slice(n, rows, &c.options, &result);
  take_gil(&c);
  return outcome(status, result.message, from_count(result.count));
}

NATIVE(squares) {
  call c;
  nq_board board;
  if (!PyArg_ParseTuple(arguments, "O&O&", to_board, &board, to_call, &c)) return NULL;
  nq_uint128 *counts = PyMem_Calloc((size_t)NQ_MAX_BOARD_N * NQ_MAX_BOARD_N, sizeof *counts);
  if (!counts) return PyErr_NoMemory();
  nq_result result;
  release_gil(&c);
  const nq_status status = nq_count_squares(&board, NQ_ALL_ROWS, counts, &c.options, &result);
  take_gil(&c);
  const int count = status == NQ_OK ? board.n * board.n : 0;
  PyObject *list = PyList_New(count);
  for (int i = 0; list && i < count; i++) PyList_SetItem(list, i, from_count(counts[i]));
  PyMem_Free(counts);
  return outcome(status, result.message, list);
}

NATIVE(estimate) {
  call c;
  nq_board board;
  double seconds = 0;
  unsigned long long seed = 0;
  if (!PyArg_ParseTuple(arguments, "O&dKO&", to_board, &board, &seconds, &seed, to_call, &c))
    return NULL;
  nq_estimate_result e = {0};
  char message[NQ_MESSAGE_SIZE] = "";
  const bool is_board = board.n <= NQ_MAX_BOARD_N;
  release_gil(&c);
  nq_status status = is_board ? nq_check_board_options(&board, &c.options, message) : NQ_OK;
  if (status == NQ_OK)
    status = is_board ? nq_estimate_board(&board, seconds, seed, &c.options, &e)
                      : nq_estimate(board.n, seconds, seed, &c.options, &e);
  take_gil(&c);
  return outcome(
      status, message,
      Py_BuildValue("(ddd)(ddd)(ddd)iKKKi(ddd)", e.count.value, e.count.low, e.count.high,
                    e.core_seconds.value, e.core_seconds.low, e.core_seconds.high,
                    e.wall_seconds.value, e.wall_seconds.low, e.wall_seconds.high, e.threads,
                    (unsigned long long)e.memory, (unsigned long long)e.journal_bytes,
                    (unsigned long long)e.time_samples, e.reliable, e.ln_count.value,
                    e.ln_count.low, e.ln_count.high));
}

NATIVE(known_count) {
  int n = 0;
  int unique = 0;
  if (!PyArg_ParseTuple(arguments, "ip", &n, &unique)) return NULL;
  nq_uint128 count;
  const bool known = nq_known_count(n, unique, &count) != NQ_REFERENCE_NONE;
  return outcome(NQ_OK, "", known ? from_count(count) : Py_NewRef(Py_None));
}
