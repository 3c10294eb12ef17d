#include "arrays.h"

namespace vantage {

py::object numpy_function(const char* name) {
  // Kept, because an import is slow beside answering one hand.
  static const py::handle kNumpy = py::module_::import("numpy").release();
  return kNumpy.attr(name);
}

py::object as_array(const py::handle& object, const py::object& type) {
  try {
    return numpy_function("asarray")(object, type, "C");
  } catch (const py::error_already_set& error) {
    if (error.matches(PyExc_ValueError) || error.matches(PyExc_TypeError)) {
      return py::none();
    }
    throw;
  }
}

py::object record_type(const std::vector<std::pair<const char*, const char*>>& members) {
  return numpy_function("dtype")(members, py::arg("align") = true);
}

}  // namespace vantage
