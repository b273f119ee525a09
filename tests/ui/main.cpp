#include "tests/support/suite.h"

#include <QApplication>

int main(int argc, char** argv) {
    const QTemporaryDir settings;
    warplight::test::isolateFromUser(settings.path());
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    return warplight::test::runSuite();
}
