#pragma once

#include "tests/support/bystander.h"
#include "tests/ui/window_driver.h"
#include "widgets/dialogs/attach_dialog.h"

#include <QLineEdit>

namespace warplight::test {

// Opens the picker, and returns the process's row.
inline QModelIndex findInPicker(WindowDriver& user, const QString& pid) {
    user.trigger("attach");
    settle(user.session());
    auto* dialog = user.window().findChild<AttachDialog*>();
    QTest::keyClicks(dialog->findChild<QLineEdit*>(), pid);
    return rowNamed(dialog->findChild<QTreeView*>(), pid);
}

inline void attachThroughPicker(WindowDriver& user, const QString& pid) {
    const QModelIndex row = findInPicker(user, pid);
    user.doubleClick(user.window().findChild<AttachDialog*>()->findChild<QTreeView*>(), row);
    user.activate();
    require(user.session().isStopped(), user.notice());
}

// In a host that calls plugin.cu: attach, stop in the plug-in, check its values, and detach.
inline void visitPlugIn(WindowDriver& user, Bystander& host) {
    attachThroughPicker(user, host.pid());
    user.session().resume(Motion::Continue);
    settle(user.session());
    QCOMPARE(user.session().stop().place.line, lineOf("plugin.cu", "WORK"));
    QCOMPARE(valueOf(user.session(), "value - 3 * round - lane"), "0");
    user.trigger("stop");
    host.waitUntilFree();
    host.expect("right");
}

} // namespace warplight::test
