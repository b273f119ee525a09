#pragma once

#include "engine/machine/tools.h"
#include "tests/support/command.h"

namespace warplight::test {

inline void runOrFail(const QString& program, const QStringList& arguments) {
    const Outcome outcome = runProgram(program, arguments);
    require(outcome.status == 0, outcome.out + outcome.error);
}

inline void replaceInFile(const QString& path, const QByteArray& before, const QByteArray& after) {
    QByteArray text = contentsOf(path);
    require(text.contains(before), "No " + before + " in " + path);
    writeFile(path, text.replace(before, after));
}

// A user's CMake project, in a release build, with a space in its path.
class SolverProject {
public:
    explicit SolverProject(const QString& folder) : folder_(folder + "/my solver") {}

    void configure(const QStringList& options = {}) const {
        QDir().mkpath(folder_.path());
        requireCompiled("lab");
        for (const char* name : {"solver_main.cu", "solver_steps.cu"})
            writeFile(path(name), contentsOf(data(name)));
        writeFile(path("CMakeLists.txt"), "cmake_minimum_required(VERSION 3.18)\nproject(solver CUDA)\n"
                                          "add_executable(solver solver_main.cu solver_steps.cu)\n"
                                          "target_compile_definitions(solver PRIVATE FACTOR=3)\n");
        runOrFail("cmake", QStringList{"-S", folder_.path(), "-B", path("build"), "-DCMAKE_BUILD_TYPE=Release",
                                       "-DCMAKE_CUDA_COMPILER=" + findTool("nvcc"), "-DCMAKE_CUDA_ARCHITECTURES=80"} +
                               options);
    }

    static QStringList relocatable() {
        return {"-DCMAKE_CUDA_SEPARABLE_COMPILATION=ON", "-DCMAKE_CUDA_FLAGS=-DRELOCATABLE"};
    }
    void build() const { runOrFail("cmake", {"--build", path("build"), "-j2"}); }
    QString path(const QString& name) const { return folder_.filePath(name); }
    QString program() const { return path("build/solver"); }
    QString steps() const { return path("solver_steps.cu"); }

private:
    QDir folder_;
};

} // namespace warplight::test
