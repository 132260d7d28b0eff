#include "native.h"

#define METHOD(name) \
  { #name, native_##name, METH_VARARGS, NULL }

static PyMethodDef methods[] = {METHOD(count),    METHOD(count_slice),  METHOD(squares),
                                METHOD(estimate), METHOD(solutions),    METHOD(first),
                                METHOD(sample),   METHOD(known_count),  METHOD(read),
                                METHOD(grade),    METHOD(draw),         METHOD(merge),
                                METHOD(status),   METHOD(audit),        METHOD(count_chunks),
                                METHOD(collect),  {NULL, NULL, 0, NULL}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "nqueens._native",
                                 .m_methods = methods};

PyMODINIT_FUNC PyInit__native(void);
PyMODINIT_FUNC PyInit__native(void) {
  PyObject *module = PyModule_Create(&definition);
  if (module && PyModule_AddStringConstant(module, "version", nq_version()) != 0) Py_CLEAR(module);
  return module;
}
