#include "engine/machine/terminal.h"

#include "engine/api/result.h"

#include <array>
#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

namespace warplight {

Terminal::Terminal() : master_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK)) {
    std::array<char, 64> name{};
    if (master_ < 0 || unlockpt(master_) != 0 || ptsname_r(master_, name.data(), name.size()) != 0)
        throw Failure(tr("Cannot open a terminal for the program: %1.").arg(qt_error_string()));
    path_ = name.data();
    slave_ = open(name.data(), O_RDWR | O_NOCTTY | O_CLOEXEC);
    termios modes{};
    tcgetattr(slave_, &modes);
    modes.c_oflag &= ~tcflag_t(OPOST);
    tcsetattr(slave_, TCSANOW, &modes);
    readFrom(master_);
    writeTo(master_);
}

Terminal::~Terminal() {
    stopWatching();
    close(slave_);
    close(master_);
}

} // namespace warplight
