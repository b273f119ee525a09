#include "tests/gpu/local_builds.h"

#include "tests/support/bystander.h"
#include "tests/support/solver_project.h"

#include <QLockFile>

namespace warplight::test {
namespace {

void buildOneFile(const QDir& folder, const QString& source, const QStringList& flags) {
    const QFileInfo file(folder, QFileInfo(source).fileName());
    writeFile(file.filePath(), contentsOf(data(source)));
    runOrFail(findTool("nvcc"),
              flags + QStringList{"-arch=native", file.filePath(), "-o", folder.filePath(file.baseName())});
}

void buildSolver(const QDir& folder, const QStringList& options) {
    const SolverProject project(folder.path());
    project.configure(options + QStringList{"-DCMAKE_CUDA_ARCHITECTURES=native"});
    project.build();
}

void buildDoubling(const QDir& folder) {
    writeFile(folder.filePath("doubling.cu"), contentsOf(data("doubling.cu")));
    runOrFail(pythonWith("torch"), {data("extension.py"), folder.path()});
}

const QMap<QString, void (*)(const QDir&)> recipes{
    {"matmul",
     [](const QDir& folder) {
         buildOneFile(folder, "../demos/matmul.cu", {"-g", "-G"});
     }},
    {"lockstep-G", [](const QDir& folder) { buildOneFile(folder, "lockstep.cu", {"-G"}); }},
    {"lockstep-O3", [](const QDir& folder) { buildOneFile(folder, "lockstep.cu", {"-O3"}); }},
    {"solver-O3", [](const QDir& folder) { buildSolver(folder, {}); }},
    {"solver-lineinfo", [](const QDir& folder) { buildSolver(folder, {"-DCMAKE_CUDA_FLAGS=-lineinfo"}); }},
    {"solver-rdc", [](const QDir& folder) { buildSolver(folder, SolverProject::relocatable() << "-GNinja"); }},
    {"doubling", buildDoubling},
    {"rmsnorm",
     [](const QDir& folder) {
         runOrFail(pythonWith("torch"), {data("rmsnorm_train.py"), folder.path(), "build"});
     }},
};

} // namespace

QDir localBuild(const QString& name) {
    static const QTemporaryDir own;
    QDir folder(qEnvironmentVariable("WARPLIGHT_LOCAL_BUILDS", own.path()) + '/' + name);
    QDir().mkpath(folder.path());
    QLockFile building(folder.path() + ".lock");
    building.setStaleLockTime(0);
    require(building.lock(), "Cannot lock " + building.fileName());
    if (!folder.exists("is-built")) {
        recipes.value(name)(folder);
        writeFile(folder.filePath("is-built"), {});
    }
    return folder;
}

class LocalBuilds : public QObject {
    Q_OBJECT

private slots:
    void builds_data() {
        QTest::addColumn<QString>("name");
        for (const QString& name : recipes.keys())
            QTest::newRow(qPrintable(name)) << name;
    }
    void builds() {
        QFETCH(QString, name);
        QVERIFY(localBuild(name).exists("is-built"));
    }
};

const bool localBuildsAdded = addSuite<LocalBuilds>("local-builds");

} // namespace warplight::test

#include "local_builds.moc"
