#include "cli/exit_status.h"

#include <csignal>
#include <filesystem>

#include "vantage/core/error.h"
#include "vantage/core/log.h"

namespace vantage {

int exit_status_of(const std::function<int()>& job) {
  // Past a limit on file size, a write should fail like one to a full disk, not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return job();
  } catch (const InputError& error) {
    log_error(error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    log_error(error.path1().string() + ": " + error.code().message());
  } catch (const std::bad_alloc&) {
    log_error("there is not enough memory for this input");
  } catch (const std::exception& error) {
    log_error(std::string("internal error: ") + error.what());
    return kExitInternalError;
  }
  return kExitBadInput;
}

}  // namespace vantage
