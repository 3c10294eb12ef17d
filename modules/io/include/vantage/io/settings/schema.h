#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <list>
#include <string>
#include <utility>
#include <vector>

#include "vantage/core/sequences.h"

namespace vantage {

/// Both ends are allowed.
struct Limits {
  double least = 0;
  double most = 0;
};

/// One key, bound to a field.
struct Setting {
  std::string key;
  std::string comment;
  std::string rule;  ///< What a value must be, as in "a number from 0 to 1".
  bool is_list = false;
  /// Takes one item, or any number for a list, and the folder that paths are relative to. False if the rule is broken.
  std::function<bool(const std::vector<std::string>&, const std::filesystem::path&)> assign;
  /// The field's value as YAML.
  std::function<std::string()> show;
};

/// The keys of a config, or of one section of it. It refers to the fields of plain option structs, which must outlive
/// it.
class Schema {
 public:
  Schema() = default;
  Schema(std::string name, std::string comment) : name_(std::move(name)), comment_(std::move(comment)) {}

  /// The section of this name, which is added if it is new.
  Schema& section(const std::string& name, const std::string& comment);

  void add(const std::string& key, int& field, Limits limits, const std::string& comment);
  void add(const std::string& key, float& field, Limits limits, const std::string& comment);
  void add(const std::string& key, double& field, Limits limits, const std::string& comment);
  void add(const std::string& key, std::uint64_t& field, const std::string& comment);
  void add(const std::string& key, bool& field, const std::string& comment);
  void add(const std::string& key, std::string& field, const std::string& comment);
  void add(const std::string& key, std::filesystem::path& field, const std::string& comment);
  void add(const std::string& key, std::vector<int>& field, Limits limits, const std::string& comment);
  void add(const std::string& key, std::vector<double>& field, Limits limits, const std::string& comment);
  void add(const std::string& key, std::vector<std::string>& field, const std::string& comment);

  /// An enum, as in `add_choice("space", options.space, {{"circle", Space::kCircle}, ...}, "...")`.
  template <typename Enum>
  void add_choice(const std::string& key, Enum& field, const std::vector<std::pair<std::string, Enum>>& choices,
                  const std::string& comment) {
    std::vector<std::string> names = each_of(choices, &std::pair<std::string, Enum>::first);
    add_names(
        key, names, [&field, choices](std::size_t index) { field = choices[index].second; },
        [&field, choices](std::size_t index) { return field == choices[index].second; }, comment);
  }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& comment() const { return comment_; }
  [[nodiscard]] const std::vector<Setting>& settings() const { return settings_; }
  [[nodiscard]] const std::list<Schema>& sections() const { return sections_; }

 private:
  void add_names(const std::string& key, const std::vector<std::string>& names,
                 const std::function<void(std::size_t)>& choose, const std::function<bool(std::size_t)>& is_chosen,
                 const std::string& comment);

  std::string name_;
  std::string comment_;
  std::vector<Setting> settings_;
  std::list<Schema> sections_;
};

}  // namespace vantage
