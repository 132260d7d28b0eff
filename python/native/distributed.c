/* The two ends of a count on Dask. Each is a runner, as MPI's is, so both get the checks of any
 * count. Records travel as rows of four numbers: a chunk, the low and high words of its sum, and
 * its microseconds. */
#include "native.h"

#include <pthread.h>

#include "api/counting/count.h"
#include "core/board.h"
#include "parallel/crew.h"

typedef struct {
  uint64_t chunk, low, high, microseconds;
} packed_record;

static const nq_neighbours alone = {.on_same_cpus = 1, .in_same_cgroup = 1, .on_machine = 1};

static nq_status count_with(nq_runner *runner, const nq_board *board, call *c, nq_result *result) {
  release_gil(c);
  *result = (nq_result){0};
  nq_status status = board->n > NQ_MAX_N || !nq_board_is_empty(board)
                         ? nq_check_board_options(board, &c->options, result->message)
                         : NQ_OK;
  if (status == NQ_OK)
    status = nq_count_problem(nq_problem_of(board->n, board), runner, &c->options, result);
  take_gil(c);
  return status;
}

/* ---- A worker ---- */

typedef struct {
  nq_runner runner;
  nq_plan plan; /* of the chosen chunks, which it also keeps */
  call call;
  const nq_plan *whole;
  const uint64_t *chunks; /* rising */
  const nq_team *team;
  nq_writer writer;
  uint64_t chunks_in_all;
  PyObject *deliver;
  pthread_mutex_t lock; /* guards `finished`, and the records before it are final */
  packed_record *records;
  size_t finished, delivered;
} task;

static task *task_of(const nq_plan *plan) {
  return (task *)((char *)plan - offsetof(task, plan));
}

/* A task's chunks are neighbours, of much the same cost. */
static double cost_before(const nq_plan *plan, uint64_t index) {
  (void)plan;
  return (double)index;
}

static nq_status count_and_keep(const nq_plan *plan, uint64_t index, nq_workspace *workspace,
                                nq_total *sum) {
  task *t = task_of(plan);
  const double start = nq_workspace_seconds(workspace);
  const nq_status status = t->whole->count(t->whole, t->chunks[index], workspace, sum);
  if (status != NQ_OK) return status;
  const double seconds = NQ_MAX(nq_workspace_seconds(workspace) - start, 0);
  pthread_mutex_lock(&t->lock);
  t->records[t->finished++] = (packed_record){t->chunks[index], (uint64_t)*sum,
                                              (uint64_t)(*sum >> 64), (uint64_t)(1e6 * seconds)};
  pthread_mutex_unlock(&t->lock);
  return NQ_OK;
}

static void deliver(void *context) {
  task *t = context;
  pthread_mutex_lock(&t->lock);
  const size_t fresh = t->finished - t->delivered;
  pthread_mutex_unlock(&t->lock);
  Py_XDECREF(PyObject_CallFunction(t->deliver, "y#", (const char *)(t->records + t->delivered),
                                   (Py_ssize_t)(fresh * sizeof *t->records)));
  t->delivered += fresh;
}

static bool deliver_and_tick(void *context) {
  task *t = context;
  return with_gil(&t->call, deliver, t) || t->team->tick(t->team->tick_context);
}

static nq_status run_task(nq_runner *runner, const nq_plan *plan, const nq_pending *pending,
                          const nq_writer *writer, const nq_team *team, nq_run *run) {
  (void)pending;
  task *t = (task *)runner;
  t->writer = *writer;
  t->chunks_in_all = plan->chunks;
  for (uint64_t i = 0; i < t->plan.chunks; i++)
    if (t->chunks[i] >= plan->chunks) return NQ_ERROR_ARGUMENT;
  t->whole = plan;
  t->team = team;
  t->plan.warm_up_chunks = plan->warm_up_chunks;
  nq_team own = *team;
  own.tick = deliver_and_tick;
  own.tick_context = t;
  const nq_status status = nq_run_plan(&t->plan, &own, run, NULL);
  return with_gil(&t->call, deliver, t) ? NQ_STOPPED : status;
}

/* With no chunks, it only checks itself and says what it is. */
NATIVE(count_chunks) {
  task t = {.runner = {run_task, alone, .processes = 1},
            .plan = {.cost_before = cost_before, .count = count_and_keep},
            .lock = PTHREAD_MUTEX_INITIALIZER};
  nq_board board;
  const char *bytes = NULL;
  Py_ssize_t size = 0;
  if (!PyArg_ParseTuple(arguments, "O&y#O&O", to_board, &board, &bytes, &size, to_call, &t.call,
                        &t.deliver))
    return NULL;
  t.chunks = (const uint64_t *)bytes;
  t.plan.chunks = size / sizeof *t.chunks;
  t.records = PyMem_Calloc(t.plan.chunks + 1, sizeof *t.records);
  if (!t.records) return PyErr_NoMemory();
  nq_result result;
  const nq_status status = count_with(&t.runner, &board, &t.call, &result);
  PyMem_Free(t.records);
  return outcome(status, result.message,
                 Py_BuildValue("{sN sK sK si}", "writer", from_message(t.writer.text), "split",
                               (unsigned long long)result.split, "chunks",
                               (unsigned long long)t.chunks_in_all, "threads", result.threads));
}

/* ---- The client ---- */

typedef struct {
  nq_runner runner;
  call call;
  PyObject *begin, *receive;
  const nq_result *result;
  const nq_pending *pending;
  nq_run *run;
  nq_status status;
} collector;

/* Tells Python of each missing chunk: its number, the cost before it, and whether it begins a tile.
 * From then on a chunk is known by its index among those. */
static void begin(void *context) {
  const collector *c = context;
  const nq_plan *plan = &c->pending->plan;
  const Py_ssize_t count = (Py_ssize_t)plan->chunks;
  PyObject *arrays[] = {PyBytes_FromStringAndSize(NULL, 8 * count),
                        PyBytes_FromStringAndSize(NULL, 8 * count + 8),
                        PyBytes_FromStringAndSize(NULL, count)};
  if (arrays[0] && arrays[1] && arrays[2]) {
    uint64_t *chunks = (uint64_t *)PyBytes_AsString(arrays[0]);
    double *costs = (double *)PyBytes_AsString(arrays[1]);
    char *begins_tile = PyBytes_AsString(arrays[2]);
    for (Py_ssize_t i = 0; i <= count; i++) costs[i] = plan->cost_before(plan, i);
    for (Py_ssize_t i = 0; i < count; i++) {
      chunks[i] = nq_pending_chunk(c->pending, i);
      begins_tile[i] =
          (char)(i == 0 || !nq_are_siblings(c->pending->whole, chunks[i - 1], chunks[i]));
    }
    Py_XDECREF(PyObject_CallFunction(c->begin, "{si sK sK sO sO sO}", "engine", c->result->engine,
                                     "split", (unsigned long long)c->result->split, "chunks",
                                     (unsigned long long)c->pending->whole->chunks, "missing",
                                     arrays[0], "cost_before", arrays[1], "begins_tile",
                                     arrays[2]));
  }
  for (int i = 0; i < 3; i++) Py_XDECREF(arrays[i]);
}

static nq_status append(collector *c, const char *name, const packed_record *records,
                        size_t count) {
  nq_writer writer;
  (void)snprintf(writer.text, sizeof writer.text, "%s", name);
  nq_make_printable(writer.text);
  for (const packed_record *r = records; r < records + count; r++) {
    if (r->chunk >= c->pending->plan.chunks || r->high >> 8 || r->microseconds >> 62)
      return NQ_ERROR_MISMATCH;
    const nq_record record = {nq_total_import((nq_uint128){r->low, r->high}),
                              nq_pending_chunk(c->pending, r->chunk),
                              .seconds = (float)((double)r->microseconds / 1e6)};
    const nq_status status = nq_checkpoint_append(c->pending->checkpoint, &writer, &record);
    if (status != NQ_OK) return status;
    c->run->total.sum += record.sum;
    c->run->total.chunks++;
    nq_run_advance(c->run, &c->pending->plan, r->chunk);
  }
  return NQ_OK;
}

/* Python waits briefly, and returns a list of writers with their new records. */
static void receive(void *context) {
  collector *c = context;
  PyObject *list = PyObject_CallNoArgs(c->receive);
  for (Py_ssize_t i = 0; list && i < PyList_Size(list) && c->status == NQ_OK; i++) {
    const char *writer = NULL;
    const char *bytes = NULL;
    Py_ssize_t size = 0;
    if (!PyArg_ParseTuple(PyList_GetItem(list, i), "sy#", &writer, &bytes, &size)) break;
    c->status = append(c, writer, (const packed_record *)bytes, size / sizeof(packed_record));
  }
  Py_XDECREF(list);
}

static nq_status collect(nq_runner *runner, const nq_plan *plan, const nq_pending *pending,
                         const nq_writer *writer, const nq_team *team, nq_run *run) {
  (void)writer;
  collector *c = (collector *)runner;
  nq_run_reset(run);
  c->pending = pending;
  c->run = run;
  if (plan->chunks > 0 && with_gil(&c->call, begin, c)) return NQ_STOPPED;
  while (c->status == NQ_OK && run->total.chunks < plan->chunks)
    if (team->tick(team->tick_context) || with_gil(&c->call, receive, c)) return NQ_STOPPED;
  return c->status;
}

NATIVE(collect) {
  nq_result result;
  collector c = {.runner = {collect, alone, .processes = 1, .gets_sums = true}, .result = &result};
  nq_board board;
  if (!PyArg_ParseTuple(arguments, "O&O&OO", to_board, &board, to_call, &c.call, &c.begin,
                        &c.receive))
    return NULL;
  if (!c.call.options.checkpoint)
    return outcome(NQ_ERROR_ARGUMENT, "`checkpoint` must name a journal", Py_NewRef(Py_None));
  const nq_status status = count_with(&c.runner, &board, &c.call, &result);
  return outcome(status, result.message, from_count(result.count));
}
