/* The thin layer between Python and the library. Each function returns a tuple of the status,
 * the message and a value, from which the Python side raises or builds its result. */
#ifndef NQ_PYTHON_NATIVE_H
#define NQ_PYTHON_NATIVE_H

/* The stable ABI, so that one wheel serves every Python from 3.10. */
#include <pyconfig.h>

/* A free-threaded Python has no limited API. */
#if !defined(Py_LIMITED_API) && !defined(Py_GIL_DISABLED)
#define Py_LIMITED_API 0x030a0000
#endif
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <nqueens.h>
#include <stdbool.h>
#include <string.h>

/* One call of the library, during which the GIL is released. */
typedef struct {
  nq_options options;
  PyObject *progress; /* borrowed; None, or called with three floats */
  PyThreadState *thread;
} call;

/* Converters for "O&". Options are a tuple as _calls.Options has it, and a board is its size and
 * the bytes of its two arrays. */
int to_call(PyObject *options, void *call);
int to_board(PyObject *board, void *result);

/* Around a call of the library. */
void release_gil(call *c);
void take_gil(call *c);

/* For a callback of the library: runs `act` with the GIL, unless an exception is set. Returns
 * nonzero if one is set afterwards. */
int with_gil(call *c, void (*act)(void *context), void *context);

/* Takes over `value`. NULL if an exception is set, as by a callback. */
PyObject *outcome(nq_status status, const char *message, PyObject *value);

/* The fields of _calls.Interval. */
PyObject *from_interval(nq_interval interval);
PyObject *from_count(nq_uint128 count);
PyObject *from_message(const char *text);

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declaration
#define NATIVE(name) PyObject *native_##name(PyObject *Py_UNUSED(module), PyObject *arguments)
NATIVE(count);
NATIVE(count_slice);
NATIVE(squares);
NATIVE(estimate);
NATIVE(solutions);
NATIVE(first);
NATIVE(sample);
NATIVE(known_count);
NATIVE(read);
NATIVE(grade);
NATIVE(draw);
NATIVE(merge);
NATIVE(status);
NATIVE(audit);
NATIVE(count_chunks);
NATIVE(collect);

#endif
