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

static PyObject *from_rows(const nq_status_row *rows, uint64_t count) {
  PyObject *list = PyErr_Occurred() ? NULL : PyList_New((Py_ssize_t)count);
  for (uint64_t i = 0; list && i < count; i++) {
    PyObject *row =
        Py_BuildValue("NKKdd", from_message(rows[i].writer), (unsigned long long)rows[i].chunks,
                      (unsigned long long)rows[i].chunks_needed, rows[i].fraction, rows[i].seconds);
    PyList_SetItem(list, (Py_ssize_t)i, row);
    if (!row) Py_CLEAR(list);
  }
  return list;
}

static PyObject *from_journal(const nq_result *journal) {
  return Py_BuildValue(
      "iNKK", journal->n, journal->complete ? from_count(journal->count) : Py_NewRef(Py_None),
      (unsigned long long)journal->chunks_recorded, (unsigned long long)journal->chunks_needed);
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
  PyObject *value =
      Py_BuildValue("Nddd(ddd)NN", from_journal(&s.journal), s.fraction, s.journal.recorded_seconds,
                    s.seconds_left, s.count.value, s.count.low, s.count.high,
                    from_rows(s.shards, has_rows ? s.shard_count : 0),
                    from_rows(s.writers, has_rows ? s.writer_count : 0));
  nq_free_journal_status(&s);
  return outcome(status, s.journal.message, value);
}

typedef struct {
  call *call;
  PyObject *sums; /* by chunk */
} sampling;

static void add_sampled(uint64_t chunk, nq_uint128 sum, void *user) {
  const sampling *s = user;
  take_gil(s->call);
  PyObject *pair = Py_BuildValue("KN", (unsigned long long)chunk, from_count(sum));
  if (pair) PyList_Append(s->sums, pair);
  Py_XDECREF(pair);
  release_gil(s->call);
}

NATIVE(audit) {
  call c;
  PyObject *tuple = NULL;
  path_list list;
  sampling s = {.call = &c};
  nq_audit_options audit = {.recounted = add_sampled, .user = &s};
  unsigned long long samples = 0;
  unsigned long long seed = 0;
  if (!PyArg_ParseTuple(arguments, "O!KKpO!O&", &PyTuple_Type, &tuple, &samples, &seed,
                        &audit.seed_from_hash, &PyList_Type, &s.sums, to_call, &c) ||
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
                 Py_BuildValue("Ny#KK", from_journal(&r.journal), (const char *)r.sha256,
                               (Py_ssize_t)sizeof r.sha256, (unsigned long long)r.seed,
                               (unsigned long long)r.cells));
}
