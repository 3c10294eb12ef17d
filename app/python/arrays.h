#pragma once

// NumPy is reached only through its Python functions and the buffer protocol. pybind11/numpy.h reads NumPy's private
// structures, which before pybind11 2.12 gives wrong arrays under NumPy 2, with no error.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <array>
#include <vector>

namespace vantage {

namespace py = pybind11;

/// A NumPy array in C order, whose elements are T.
template <typename T>
class NumpyArray {
 public:
  explicit NumpyArray(const py::object& array) : array_(array), buffer_(py::buffer(array).request()) {
    if (buffer_.itemsize != sizeof(T)) {
      throw std::logic_error("an array's elements are not of the expected size");
    }
  }

  [[nodiscard]] const py::object& object() const { return array_; }
  [[nodiscard]] const std::vector<py::ssize_t>& shape() const { return buffer_.shape; }
  [[nodiscard]] py::ssize_t size() const { return buffer_.size; }
  [[nodiscard]] T* data() const { return static_cast<T*>(buffer_.ptr); }
  /// The first element at this index of the first dimension.
  [[nodiscard]] T* row(py::ssize_t index) const { return data() + index * (size() / shape().front()); }

 private:
  py::object array_;
  py::buffer_info buffer_;
};

py::object numpy_function(const char* name);

/// Any object that NumPy can make an array of, in C order and as `type` unless that is None. Otherwise None.
py::object as_array(const py::handle& object, const py::object& type = py::none());

template <typename T>
py::str element_type() {
  return py::format_descriptor<T>::format();
}

template <typename T>
NumpyArray<T> filled_array(const std::vector<py::ssize_t>& shape, T value) {
  return NumpyArray<T>(numpy_function("full")(shape, value, element_type<T>()));
}

template <typename T>
py::object array_of(const std::vector<T>& values, const py::object& type) {
  const NumpyArray<T> array(numpy_function("empty")(values.size(), type));
  std::ranges::copy(values, array.data());
  return array.object();
}

/// An array with a row for each item, which holds the `Width` values that `row_of` gives.
template <typename T, int Width>
py::object array_of_rows(const auto& items, const auto& row_of) {
  const NumpyArray<T> array = filled_array({std::ssize(items), Width}, T());
  T* next = array.data();
  for (const auto& item : items) {
    next = std::copy_n(row_of(item).data(), Width, next);
  }
  return array.object();
}

/// Each row is a feature's normal and its threshold.
py::object half_space_array(const auto& features) {
  return array_of_rows<double, 4>(features, [](const auto& feature) {
    return std::array{feature.normal[0], feature.normal[1], feature.normal[2], feature.threshold};
  });
}

/// The type of a struct, from the name and the type of each of its members in order.
py::object record_type(const std::vector<std::pair<const char*, const char*>>& members);

}  // namespace vantage
