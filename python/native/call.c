#include "native.h"

#include <pthread.h>
#include <unistd.h>

void release_gil(call *c) {
  c->thread = PyEval_SaveThread();
}

void take_gil(call *c) {
  PyEval_RestoreThread(c->thread);
}

static void wait_for_exit(void *unused) {
  (void)unused;
  for (;;) pause();
}

/* While the interpreter exits, it ends any daemon thread that wants the GIL. The other workers are
 * still using this thread's stack, so it waits for the process to end instead. */
int with_gil(call *c, void (*act)(void *context), void *context) {
  volatile int failed = 0;
  pthread_cleanup_push(wait_for_exit, NULL);
  take_gil(c);
  if (!PyErr_Occurred()) act(context);
  failed = PyErr_Occurred() != NULL;
  release_gil(c);
  pthread_cleanup_pop(0);
  return failed;
}

typedef struct {
  PyObject *function;
  const nq_progress *progress;
} telling;

static void tell(void *context) {
  const telling *t = context;
  if (PyErr_CheckSignals() == 0 && t->function != Py_None)
    Py_XDECREF(PyObject_CallFunction(t->function, "ddd", t->progress->fraction,
                                     t->progress->seconds, t->progress->seconds_left));
}

/* The library calls this ten times a second, so Ctrl-C is heard here. */
static int report(const nq_progress *progress, void *user) {
  call *c = user;
  return with_gil(c, tell, &(telling){c->progress, progress});
}

int to_call(PyObject *options, void *result) {
  call *c = result;
  *c = (call){.options = {.progress = report, .user = c}};
  nq_options *o = &c->options;
  int engine = 0;
  unsigned long long memory = 0;
  int split = 0;
  if (!PyArg_ParseTuple(options, "iippdKyOiz", &o->threads, &engine, &o->unique, &o->double_check,
                        &o->time_limit, &memory, &o->checkpoint, &c->progress, &split, &o->label))
    return 0;
  o->engine = (nq_engine)engine;
  o->memory = memory;
  o->split = split;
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

PyObject *from_interval(nq_interval interval) {
  return Py_BuildValue("ddd", interval.value, interval.low, interval.high);
}

PyObject *from_count(nq_uint128 count) {
  char text[NQ_DECIMAL_SIZE];
  return PyErr_Occurred() ? NULL : PyLong_FromString(nq_to_decimal(count, text), NULL, 10);
}
