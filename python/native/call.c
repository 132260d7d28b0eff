#include "native.h"

int release_gil(call *c) {
  const int failed = PyErr_Occurred() != NULL;
  c->thread = PyEval_SaveThread();
  return failed;
}

void take_gil(call *c) {
  PyEval_RestoreThread(c->thread);
}

/* The library calls this ten times a second, so Ctrl-C is heard here. */
static int report(const nq_progress *progress, void *user) {
  call *c = user;
  take_gil(c);
  if (!PyErr_Occurred() && PyErr_CheckSignals() == 0 && c->progress != Py_None)
    Py_XDECREF(PyObject_CallFunction(c->progress, "ddd", progress->fraction, progress->seconds,
                                     progress->seconds_left));
  return release_gil(c);
}

int to_call(PyObject *options, void *result) {
  call *c = result;
  *c = (call){.options = {.progress = report, .user = c}};
  nq_options *o = &c->options;
  int engine = 0;
  unsigned long long memory = 0;
  if (!PyArg_ParseTuple(options, "iippdKyO", &o->threads, &engine, &o->unique, &o->double_check,
                        &o->time_limit, &memory, &o->checkpoint, &c->progress))
    return 0;
  o->engine = (nq_engine)engine;
  o->memory = memory;
  if (!*o->checkpoint) o->checkpoint = NULL;
  return 1;
}

int to_board(PyObject *board, void *result) {
  nq_board *b = result;
  *b = (nq_board){0};
  const char *rows[2];
  Py_ssize_t sizes[2];
  if (!PyArg_ParseTuple(board, "iy#y#", &b->n, &rows[0], &sizes[0], &rows[1], &sizes[1])) return 0;
  memcpy(b->queens, rows[0], Py_MIN((size_t)sizes[0], sizeof b->queens));
  memcpy(b->blocked, rows[1], Py_MIN((size_t)sizes[1], sizeof b->blocked));
  return 1;
}

PyObject *from_message(const char *text) {
  return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace");
}

PyObject *outcome(nq_status status, const char *message, PyObject *value) {
  if (!PyErr_Occurred())
    return Py_BuildValue("iNN", status, from_message(*message ? message : nq_status_text(status)),
                         value);
  Py_XDECREF(value);
  return NULL;
}

PyObject *from_count(nq_uint128 count) {
  char text[NQ_DECIMAL_SIZE];
  return PyErr_Occurred() ? NULL : PyLong_FromString(nq_to_decimal(count, text), NULL, 10);
}
