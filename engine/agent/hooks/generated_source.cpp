// Keeps the source of kernels that are compiled at run time, in files that the debugger can show.
#include "engine/agent/hooks/module_hooks.h"

#include "engine/agent/journal/journal.h"

#include <dlfcn.h>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <utime.h>

namespace warplight::agent::hooks {
namespace {

namespace fs = std::filesystem;

// Generators pass no name, or that of a temporary file. The first kernel's name says more.
std::string fileNameFor(std::string_view source, const char* name) {
    std::error_code ignored;
    const fs::path given = name ? name : "";
    if (given.has_filename() && !given.native().starts_with(fs::temp_directory_path(ignored).native()))
        return given.filename();
    const std::string_view rest = source.substr(std::min(source.find("__global__"), source.size()));
    const size_t start = rest.find("void ");
    std::string kernel;
    for (size_t at = start == rest.npos ? start : start + 5; at < rest.size() && kernel.size() < 100; ++at) {
        if (isalnum(static_cast<unsigned char>(rest[at])) || rest[at] == '_')
            kernel += rest[at];
        else if (!kernel.empty())
            break;
    }
    return (kernel.empty() ? "generated" : kernel) + ".cu";
}

bool isFileWith(const char* path, std::string_view contents) {
    std::ifstream file(path, std::ios::binary);
    return file && std::string(std::istreambuf_iterator<char>(file), {}) == contents;
}

// The same text gets the same path in every run, so breakpoints in it last.
std::string savedAndLabelled(std::string_view source, const std::string& fileName) {
    const fs::path path =
        fs::path(getenv(generatedVariable)) / std::to_string(std::hash<std::string_view>()(source)) / fileName;
    if (std::error_code ignored; !isFileWith(path.c_str(), source)) {
        fs::create_directories(path.parent_path(), ignored);
        std::ofstream(path, std::ios::binary) << source;
        // Or it would count as edited since the program was built.
        const utimbuf longAgo{1, 1};
        utime(path.c_str(), &longAgo);
    }
    if (!isFileWith(path.c_str(), source))
        return std::string(source);
    recordSource(path);
    std::ostringstream label;
    label << "#line 1 " << path << '\n';
    return label.str().append(source.substr(source.starts_with("\xEF\xBB\xBF") ? 3 : 0));
}

bool isDebugOption(std::string_view option) {
    return option == "-G" || option == "--device-debug";
}

bool isLinesOption(std::string_view option) {
    return option == "-lineinfo" || option == "--generate-line-info";
}

constexpr const char* saveLineCache = R"(exec('''
import os, sys
for name, entry in list(getattr(sys.modules.get("linecache"), "cache", {}).items()):
    if len(entry) == 4 and not os.path.exists(name):
        try:
            path = os.path.join(os.environ["WARPLIGHT_GENERATED"], "python", os.path.basename(name))
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(path, "w", encoding="utf-8") as file:
                file.writelines(entry[2])
            os.utime(path, (1, 1))
        except (OSError, KeyError, ValueError):
            pass
''', {}))";

} // namespace

CUresult createProgram(Call call, void** program, const char* source, const char* name, int headerCount,
                       const char* const* headers, const char* const* headerNames) {
    if (!getenv(generatedVariable) || !source || (headerCount > 0 && (!headers || !headerNames)))
        return call(program, source, name, headerCount, headers, headerNames);
    const std::string fileName = fileNameFor(source, name);
    const bool isLastingFile = name && fs::path(name).filename() == fileName && isFileWith(name, source);
    const std::string text = isLastingFile ? source : savedAndLabelled(source, fileName);
    std::vector<std::string> headerTexts(size_t(std::max(0, headerCount)));
    std::vector<const char*> labelled(headers, headers + headerTexts.size());
    for (size_t i = 0; i < labelled.size(); ++i) {
        if (headers[i] && headerNames[i]) {
            headerTexts[i] = savedAndLabelled(headers[i], fs::path(headerNames[i]).filename());
            labelled[i] = headerTexts[i].c_str();
        }
    }
    return call(program, text.c_str(), name, headerCount, labelled.data(), headerNames);
}

CUresult compileProgram(Call call, void* program, int count, const char* const* options) {
    const char* wanted = getenv(nvrtcOptionVariable);
    if (!wanted || count < 0 || (count > 0 && !options))
        return call(program, count, options);
    const bool wantsDebugBuild = isDebugOption(wanted);
    std::vector<const char*> changed{wanted};
    for (int i = 0; i < count; ++i) {
        const std::string_view option = options[i] ? options[i] : "";
        if (!wantsDebugBuild && (isDebugOption(option) || isLinesOption(option)))
            return call(program, count, options);
        const bool optimises = option.starts_with("--dopt") || option.starts_with("-dopt");
        if (!wantsDebugBuild || !(isDebugOption(option) || optimises))
            changed.push_back(options[i]);
    }
    const CUresult status = call(program, int(changed.size()), changed.data());
    if (status == CUDA_SUCCESS)
        return status;
    // NVRTC takes no other options beside those of cuDNN, and some code does not compile with -G.
    const CUresult asGiven = call(program, count, options);
    if (asGiven == CUDA_SUCCESS && shared())
        ++std::atomic_ref(shared()->journal.refusedCompilations);
    return asGiven;
}

// NVVM sees only IR. The source of a notebook's cell is still in Python's line cache.
CUresult compileIr(Call call, void* program, int count, const char* const* options) {
    const auto lock = reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "PyGILState_Ensure"));
    const auto run = reinterpret_cast<int (*)(const char*)>(dlsym(RTLD_DEFAULT, "PyRun_SimpleString"));
    const auto unlock = reinterpret_cast<void (*)(int)>(dlsym(RTLD_DEFAULT, "PyGILState_Release"));
    const auto isRunning = reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "Py_IsInitialized"));
    if (getenv(generatedVariable) && lock && run && unlock && isRunning && isRunning()) {
        const int state = lock();
        run(saveLineCache);
        unlock(state);
    }
    return call(program, count, options);
}

} // namespace warplight::agent::hooks
