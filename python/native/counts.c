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
      Py_BuildValue("{sN sN sN sN si sK sK sK sN sN sN}", "count", from_interval(e.count),
                    "ln_count", from_interval(e.ln_count), "core_seconds",
                    from_interval(e.core_seconds), "wall_seconds", from_interval(e.wall_seconds),
                    "threads", e.threads, "memory_bytes", (unsigned long long)e.memory,
                    "journal_bytes", (unsigned long long)e.journal_bytes, "time_samples",
                    (unsigned long long)e.time_samples, "reliable", PyBool_FromLong(e.reliable),
                    "has_cost", PyBool_FromLong(e.engine != NQ_ENGINE_AUTO), "exact_count",
                    e.is_exact ? from_count(e.exact_count) : Py_NewRef(Py_None)));
}

NATIVE(known_count) {
  int n = 0;
  int unique = 0;
  if (!PyArg_ParseTuple(arguments, "ip", &n, &unique)) return NULL;
  nq_uint128 count;
  const bool known = nq_known_count(n, unique, &count) != NQ_REFERENCE_NONE;
  return outcome(NQ_OK, "", known ? from_count(count) : Py_NewRef(Py_None));
}
