#include "vantage/pipeline/jobs.h"

#include <fmt/core.h>

#include "used_settings.h"
#include "vantage/core/error.h"
#include "vantage/core/parallel.h"
#include "vantage/core/progress.h"
#include "vantage/outputs/report/report.h"
#include "vantage/pipeline/analyse.h"
#include "vantage/pipeline/truth.h"
#include "vantage/results/model_io.h"
#include "vantage/results/original_files.h"
#include "vantage/results/text.h"
#include "vantage/results/write.h"

namespace vantage {
namespace {

JobSummary summary_of(const Result& result) { return {result.verdict, result_text(result)}; }

void write_outputs(Result& result, const ObjectModel* model, const Config& config, const std::string& settings_used,
                   OutputFolder& out, const std::filesystem::path& batch_index = {}) {
  Stopwatch stopwatch;
  fingerprint_originals(result);
  const std::array<std::function<void()>, 3> writers{
      [&] {
        if (config.capture.report) {
          out.write("report.html", [&](std::ostream& page) { write_report(page, result, batch_index); });
          out.write("originals.css", originals_style(result));
        }
      },
      [&] {
        if (model != nullptr) {
          out.write("model.vantage", object_model_bytes(*model));
        }
      },
      [&] {
        write_result_tables(out, result);
        out.write("config.yaml", settings_used);
      }};
  parallel_for(writers.size(), [&](int i) { writers[i](); });
  stopwatch.lap("write");
  result.times.push_back(stopwatch.times().front());
  write_result_summary(out, result);
}

void spare_inputs(std::span<const ImageFile> files, const Config& config, OutputFolder& out) {
  std::vector<std::filesystem::path> read{image_folder(config) / "truth.csv"};
  for (const ImageFile& file : files) {
    read.insert(read.end(), {file.path, file.mask});
  }
  out.spare(read);
}

Analysis analyse_with_truth(std::span<const ImageFile> files, const Config& config) {
  Analysis analysis = analyse_capture(files, config);
  analysis.result.image_folder = folder_of_images(image_folder(config));
  compare_with_truth(analysis.result, read_truth(analysis.result.image_folder, files));
  return analysis;
}

/// An object that cannot be run fails alone, unless none can.
JobSummary run_each_object(const std::vector<ImageFile>& files, const std::vector<int>& objects, const Config& config,
                           OutputFolder& out) {
  JobSummary all;
  std::size_t refused = 0;
  Progress progress("Objects", std::ssize(objects));
  for (const int object : objects) {
    Config one = config;
    one.capture.objects = {object};
    const std::string name = fmt::format("obj{}", object);
    const std::vector<ImageFile> views = pick_views(files, object, config.capture.every);
    std::optional<Analysis> analysis;
    JobSummary summary;
    try {
      analysis = analyse_with_truth(views, one);
    } catch (const InputError& error) {
      if (++refused == objects.size()) {
        throw;
      }
      summary = {Verdict::kFailed, fmt::format("Left out: {}\n", printable(error.what()))};
    }
    if (analysis) {
      OutputFolder part(out.path(name), "run");
      write_outputs(analysis->result, &analysis->model, one, config_text(one), part);
      summary = summary_of(analysis->result);
      part.commit();
    }
    all.verdict = std::max(all.verdict, summary.verdict);
    all.text += fmt::format("{}: {}", name, summary.text);
    progress.advance();
  }
  return all;
}

}  // namespace

ListOptions list_options(const Config& config) {
  return {.masks = config.capture.masks, .video_frames = config.capture.video_frames};
}

Result run_files(std::span<const ImageFile> files, const Config& config, OutputFolder& out,
                 const std::filesystem::path& batch_index) {
  spare_inputs(files, config, out);
  Analysis analysis = analyse_with_truth(files, config);
  write_outputs(analysis.result, &analysis.model, config, config_text(config), out, batch_index);
  return std::move(analysis.result);
}

JobSummary run_images(const Config& config, OutputFolder& out) {
  warn_of_ignored_settings(config);
  const std::vector<ImageFile> files = list_images(image_folder(config), list_options(config));
  const std::vector<int> objects = config.capture.objects.empty() ? coil_objects(files) : config.capture.objects;
  if (objects.size() > 1) {
    spare_inputs(files, config, out);
    return run_each_object(files, objects, config, out);
  }
  const std::optional<int> object = objects.empty() ? std::nullopt : std::optional(objects.front());
  return summary_of(run_files(pick_views(files, object, config.capture.every), config, out));
}

JobSummary place_in_model(const std::filesystem::path& model_file, const Config& config, OutputFolder& out) {
  const ObjectModel model = load_object_model(model_file);
  warn_of_ignored_settings(config, model);
  const std::filesystem::path folder = folder_of_images(image_folder(config));
  const std::vector<ImageFile> listed = list_images(image_folder(config), list_options(config));
  spare_inputs(listed, config, out);
  std::vector<ImageFile> files;
  for (const int object : config.capture.objects) {
    std::ranges::copy(pick_views(listed, object, config.capture.every), std::back_inserter(files));
  }
  if (files.empty()) {
    files = pick_views(listed, {}, config.capture.every);
  }
  const Truth truth = read_truth(folder, files);
  Result result = place_images(model, files);
  result.image_folder = folder;
  result.from_place = true;
  compare_with_truth(result, truth);
  write_outputs(result, nullptr, config, placing_settings_text(config, model), out);
  return {result.verdict, pass_or_fail_text(result), std::ranges::all_of(result.views, &ViewResult::passed)};
}

}  // namespace vantage
