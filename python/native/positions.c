/* Reads and grades positions. Python has each as a _positions.Position. */
#include "native.h"

typedef struct {
  PyObject *positions, *notes; /* lists */
} reading;

static PyObject *square_or_none(bool is_there, nq_square square) {
  return is_there ? Py_BuildValue("ii", square.row, square.column) : Py_NewRef(Py_None);
}

static int append(PyObject *list, PyObject *item) {
  const int failed = !item || PyList_Append(list, item) != 0 || PyErr_CheckSignals() != 0;
  Py_XDECREF(item);
  return failed;
}

static void add_note(const char *text, void *user) {
  if (!PyErr_Occurred()) append(((reading *)user)->notes, from_message(text));
}

static int add_position(const nq_position *p, void *user) {
  static const nq_board none;
  const nq_board *board = p->board ? p->board : &none;
  const Py_ssize_t size = board->n * (Py_ssize_t)sizeof(uint64_t);
  return PyErr_Occurred() ||
         append(((reading *)user)->positions,
                Py_BuildValue("iy#NNNy#y#", p->n, (const char *)p->columns,
                              p->n * (Py_ssize_t)sizeof *p->columns, PyBool_FromLong(p->from_one),
                              square_or_none(p->crowded, p->extra),
                              square_or_none(p->has_stray, p->stray), (const char *)board->queens,
                              size, (const char *)board->blocked, size));
}

NATIVE(read) {
  const char *text = NULL;
  Py_ssize_t size = 0;
  int base = 0;
  int n = 0;
  int keep_faults = 0;
  reading r;
  nq_read_options options = {.note = add_note, .user = &r};
  if (!PyArg_ParseTuple(arguments, "y#izipO!", &text, &size, &base, &options.marks, &n,
                        &keep_faults, &PyList_Type, &r.notes))
    return NULL;
  options.base = (nq_base)base;
  options.size = n;
  options.keep_faults = keep_faults;
  r.positions = PyList_New(0);
  if (!r.positions) return NULL;
  char message[NQ_MESSAGE_SIZE];
  const nq_status status = nq_read_text(text, size, add_position, &r, &options, message);
  return outcome(status, message, r.positions);
}

static bool to_square(PyObject *square, nq_square *result) {
  return square == Py_None || PyArg_ParseTuple(square, "ii", &result->row, &result->column);
}

/* The columns stay in the tuple. */
static bool to_position(PyObject *tuple, nq_position *p) {
  Py_ssize_t size = 0;
  PyObject *extra = NULL;
  PyObject *stray = NULL;
  PyObject *unused = NULL;
  if (!PyArg_ParseTuple(tuple, "iy#pOOOO", &p->n, (const char **)&p->columns, &size, &p->from_one,
                        &extra, &stray, &unused, &unused))
    return false;
  p->n = (int)Py_MIN(p->n, size / (Py_ssize_t)sizeof *p->columns);
  p->crowded = extra != Py_None;
  p->has_stray = stray != Py_None;
  return to_square(extra, &p->extra) && to_square(stray, &p->stray);
}

/* A position's line is 1 more than its index. */
static nq_status grade_each(nq_grader *grader, PyObject *positions, PyObject *verdicts) {
  for (Py_ssize_t i = 0; i < PyList_Size(positions); i++) {
    nq_position position = {.line = i + 1};
    nq_verdict v;
    uint64_t repeats = 0;
    char text[NQ_VERDICT_SIZE];
    if (!to_position(PyList_GetItem(positions, i), &position)) return NQ_STOPPED;
    const nq_status status = nq_grader_add(grader, &position, &v, &repeats);
    if (status != NQ_OK) return status;
    if (append(verdicts,
               Py_BuildValue("{sz s(ii) s(ii) ss sK}", "fault", nq_fault_name(v.fault), "first",
                             v.first.row, v.first.column, "second", v.second.row, v.second.column,
                             "sentence", nq_verdict_text(&v, position.from_one, text), "repeats",
                             (unsigned long long)repeats)))
      return NQ_STOPPED;
  }
  return NQ_OK;
}

NATIVE(grade) {
  call c;
  PyObject *positions = NULL;
  nq_board board;
  nq_assignment_rules rules = {0};
  if (!PyArg_ParseTuple(arguments, "O!iO&pppO&", &PyList_Type, &positions, &rules.n, to_board,
                        &board, &rules.partial, &rules.all, &rules.unique, to_call, &c))
    return NULL;
  rules.board = board.n ? &board : NULL;
  PyObject *verdicts = PyList_New(0);
  if (!verdicts) return NULL;
  nq_grader *grader = NULL;
  nq_grade grade = {0};
  nq_result result;
  nq_status status = nq_grader_open(&grader, &rules, result.message);
  if (status == NQ_OK) status = grade_each(grader, positions, verdicts);
  const char *message = status == NQ_ERROR_INPUT
                            ? "the boards differ in size; give `size` to make that a fault"
                            : result.message;
  release_gil(&c);
  if (status == NQ_OK) status = nq_grader_finish(grader, &grade, &c.options, &result);
  take_gil(&c);
  nq_grader_close(grader);
  return outcome(
      status, message,
      Py_BuildValue("{sN sN sK sN}", "verdicts", verdicts, "passed", PyBool_FromLong(grade.passed),
                    "distinct", (unsigned long long)grade.distinct, "missing",
                    grade.is_total_known ? from_count(grade.missing) : Py_NewRef(Py_None)));
}
