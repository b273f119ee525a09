#pragma once

#include "engine/api/session.h"

namespace warplight {

// A view's outstanding request. A newer one replaces it, and only the newest is answered.
class Latest : public QObject {
public:
    explicit Latest(Session& session) : session_(session) {}

    template <typename R>
    void ask(const R& request, std::function<void(const Result<typename R::Answer>&)> done) {
        cancel();
        id_ = session_.ask(request, this, [this, done, turn = turn_](const Result<typename R::Answer>& result) {
            if (turn != turn_)
                return;
            id_ = 0;
            done(result);
        });
    }

    void cancel() {
        ++turn_;
        session_.cancel(std::exchange(id_, 0));
    }

    bool isWaiting() const { return id_ != 0; }

private:
    Session& session_;
    quint64 id_ = 0;
    quint64 turn_ = 0;
};

} // namespace warplight
