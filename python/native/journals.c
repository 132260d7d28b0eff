#include "native.h"

typedef struct {
  const char **paths; /* into the tuple's items */
  size_t count;
} path_list;

/* A tuple of bytes. The caller frees `paths` with PyMem_Free. */
static bool to_paths(PyObject *tuple, path_list *list) {
  list->count = PyTuple_Size(tuple);
  list->paths = (const char **)PyMem_Calloc(list->count + 1, sizeof *list->paths);
  if (!list->paths) return PyErr_NoMemory();
  for (size_t i = 0; i < list->count; i++) {
    if (PyBytes_AsStringAndSize(PyTuple_GetItem(tuple, (Py_ssize_t)i), (char **)&list->paths[i],
                                NULL) == 0)
      continue;
    PyMem_Free((void *)list->paths);
    return false;
  }
  return true;
}

NATIVE(merge) {
  call c;
  PyObject *tuple = NULL;
  path_list list;
  nq_merge_options merge = {0};
  int settle = 0;
  if (!PyArg_ParseTuple(arguments, "O!yppO&", &PyTuple_Type, &tuple, &merge.output, &merge.salvage,
                        &settle, to_call, &c) ||
      !to_paths(tuple, &list))
    return NULL;
  merge.settle = settle;
  if (!*merge.output) merge.output = NULL;
  nq_result result;
  release_gil(&c);
  const nq_status status = nq_merge(list.paths, list.count, &merge, &c.options, &result);
  take_gil(&c);
  PyMem_Free((void *)list.paths);
  return outcome(status, result.message, from_count(result.count));
}

static PyObject *from_row(const nq_status_row *row) {
  return Py_BuildValue("{sN sK sK sd sd sK sK}", "writer", from_message(row->writer),
                       "chunks_recorded", (unsigned long long)row->chunks, "chunks_needed",
                       (unsigned long long)row->chunks_needed, "fraction", row->fraction, "seconds",
                       row->seconds, "last_seen", (unsigned long long)row->last_seen,
                       "chunks_twice", (unsigned long long)row->chunks_twice);
}

static PyObject *from_rows(const nq_status_row *rows, uint64_t count) {
  PyObject *list = PyErr_Occurred() ? NULL : PyList_New((Py_ssize_t)count);
  for (uint64_t i = 0; list && i < count; i++) {
    PyObject *row = from_row(&rows[i]);
    PyList_SetItem(list, (Py_ssize_t)i, row);
    if (!row) Py_CLEAR(list);
  }
  return list;
}

static PyObject *from_journal(const nq_result *journal) {
  return Py_BuildValue("{si sN sK sK}", "n", journal->n, "count",
                       journal->complete ? from_count(journal->count) : Py_NewRef(Py_None),
                       "chunks_recorded", (unsigned long long)journal->chunks_recorded,
                       "chunks_needed", (unsigned long long)journal->chunks_needed);
}

NATIVE(status) {
  call c;
  PyObject *tuple = NULL;
  path_list list;
  if (!PyArg_ParseTuple(arguments, "O!O&", &PyTuple_Type, &tuple, to_call, &c) ||
      !to_paths(tuple, &list))
    return NULL;
  nq_journal_status s;
  release_gil(&c);
  const nq_status status = nq_get_journal_status(list.paths, list.count, &c.options, &s);
  take_gil(&c);
  PyMem_Free((void *)list.paths);
  const bool has_rows = status == NQ_OK;
  PyObject *value = Py_BuildValue(
      "{sN sd sd sd sN sN sN sd sd sK}", "journal", from_journal(&s.journal), "fraction",
      s.fraction, "core_seconds", s.journal.recorded_seconds, "core_seconds_left", s.seconds_left,
      "projected", from_interval(s.count), "shards",
      from_rows(s.shards, has_rows ? s.shard_count : 0), "writers",
      from_rows(s.writers, has_rows ? s.writer_count : 0), "counted_twice", s.twice,
      "counted_by_two_kernels", s.by_two_kernels, "finish_date", (unsigned long long)s.finish_date);
  nq_free_journal_status(&s);
  return outcome(status, s.journal.message, value);
}

/* The audit tells of these once its workers have ended, so the GIL may simply be taken. */
typedef struct {
  call *call;
  PyObject *sums, *layers; /* lists of pairs, or NULL for the second split */
} findings;

static void add_pair(const findings *f, PyObject *list, uint64_t number, nq_uint128 total) {
  if (!list) return;
  take_gil(f->call);
  PyObject *pair = Py_BuildValue("KN", (unsigned long long)number, from_count(total));
  if (pair) PyList_Append(list, pair);
  Py_XDECREF(pair);
  release_gil(f->call);
}

static void add_sampled(uint64_t chunk, nq_uint128 sum, void *user) {
  add_pair(user, ((findings *)user)->sums, chunk, sum);
}

static void add_layer(int queens, nq_uint128 total, nq_uint128 second_total, void *user) {
  (void)second_total; /* another total fails the audit */
  add_pair(user, ((findings *)user)->layers, queens, total);
}

NATIVE(audit) {
  call c;
  PyObject *tuple = NULL;
  path_list list;
  findings f = {.call = &c};
  nq_audit_result second;
  nq_audit_options audit = {.recounted = add_sampled,
                            .layer = add_layer,
                            .user = &f,
                            .second = &second,
                            .second_user = &(findings){0}};
  unsigned long long samples = 0;
  unsigned long long seed = 0;
  if (!PyArg_ParseTuple(arguments, "O!KKpO!O!O&", &PyTuple_Type, &tuple, &samples, &seed,
                        &audit.seed_from_hash, &PyList_Type, &f.sums, &PyList_Type, &f.layers,
                        to_call, &c) ||
      !to_paths(tuple, &list))
    return NULL;
  audit.samples = samples;
  audit.seed = seed;
  nq_audit_result r;
  release_gil(&c);
  const nq_status status = nq_audit_journals(list.paths, list.count, &audit, &c.options, &r);
  take_gil(&c);
  PyMem_Free((void *)list.paths);
  return outcome(status, r.journal.message,
                 Py_BuildValue("{sN sy# sK sK}", "journal", from_journal(&r.journal), "sha256",
                               (const char *)r.sha256, (Py_ssize_t)sizeof r.sha256, "seed",
                               (unsigned long long)r.seed, "cells", (unsigned long long)r.cells));
}
