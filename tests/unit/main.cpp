#include "tests/support/suite.h"

int main(int argc, char** argv) {
    const QTemporaryDir settings;
    warplight::test::isolateFromUser(settings.path());
    const QCoreApplication application(argc, argv);
    return warplight::test::runSuite();
}
