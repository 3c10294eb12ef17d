#include "binding.h"
#include "vantage/core/parallel.h"

PYBIND11_MODULE(_core, module) {
  namespace py = pybind11;
  // The first use imports NumPy, which lets other threads run, so it must come before there are any.
  vantage::numpy_function("asarray");
  module.attr("__version__") = VANTAGE_VERSION;
  py::register_exception<vantage::InputError>(module, "InputError", PyExc_ValueError);
  module.def("set_threads", vantage::set_thread_count, py::arg("count"),
             "Caps the threads of all later calls; 0 means one per core.");
  vantage::bind_photographs(module);
  vantage::bind_matrices(module);
  vantage::bind_gestures(module);
}
