#include "engine/control/library_skipper.h"

#include "engine/gdb/frames.h"

#include <QRegularExpression>

namespace warplight {

bool mayCallUsersCode(const QString& function) {
    static const QRegularExpression callable(R"(std::function<|_Function_handler<|\(\*?&?\)\()");
    static const QRegularExpression librarysWords(
        R"(\b(std|__gnu_cxx|thrust|cuda|cub|at|c10)(::~?\w+)+|::~?\w+|\b\d\w*|\b(const|volatile|unsigned|signed|void)\b)"
        R"(|\b(bool|char|wchar_t|short|int|long|float|double|true|false|operator|new|delete)\b)");
    static const QRegularExpression word(R"(\w)");
    return function.contains(callable) || function.section('<', 1).remove(librarysWords).contains(word);
}

// Whoever has stopped inside a library on purpose may also step there.
LibrarySkipper::LibrarySkipper(Debuggee& debuggee, Navigator& navigator, Executor& executor, bool isOn)
    : debuggee_(debuggee), navigator_(navigator), executor_(executor),
      isOn_(isOn && navigator.selection().frame.usersCode), origin_(navigator.selection().frame.place),
      originsDepth_(navigator.frames().size() - navigator.focus().frame) {}

// Without a caller of the user's, as after the end of main, there is nowhere to go back to.
bool LibrarySkipper::isInLibrary(const Halt& halt) const {
    return isOn_ && halt.isArrival() && !debuggee_.context.pauseWanted && usersFrame(navigator_.frames()) > 0;
}

bool LibrarySkipper::isBackOnOrigin(const Halt& halt) const {
    const QList<Frame>& frames = navigator_.frames();
    return halt.isArrival() && !debuggee_.context.pauseWanted && frames.size() == originsDepth_ &&
           frames.value(0).place == origin_;
}

Halt LibrarySkipper::finish(int frame) {
    navigator_.select({navigator_.focus().gpu, navigator_.focus().hostThread, frame});
    Halt halt = executor_.go("-exec-finish");
    halt.returned = {};
    return halt;
}

// Running a library's function to its end is quick, but passes over a lambda or a constructor that it calls. So where
// there may be one, the function is stepped through. On the GPU that would take seconds.
Halt LibrarySkipper::goIn(Halt halt) {
    constexpr int mostStepsOnHost = 150;
    int stepsLeft = navigator_.focus().gpu ? 0 : mostStepsOnHost;
    while (isInLibrary(halt)) {
        if (stepsLeft == 0) {
            halt = finish(usersFrame(navigator_.frames()) - 1);
        } else {
            --stepsLeft;
            halt =
                mayCallUsersCode(navigator_.frames().first().place.function) ? executor_.go("-exec-step") : finish(0);
        }
        while (isBackOnOrigin(halt)) {
            const quint64 before = navigator_.frames().first().pc;
            halt = executor_.go("-exec-step");
            if (!halt.isExit() && navigator_.frames().value(0).pc == before && isBackOnOrigin(halt))
                return halt;
        }
    }
    return halt;
}

Halt LibrarySkipper::goOut(Halt halt) {
    const ReturnedValue returned = halt.returned;
    while (isInLibrary(halt))
        halt = finish(usersFrame(navigator_.frames()) - 1);
    if (halt.isArrival())
        halt.returned = returned;
    return halt;
}

} // namespace warplight
