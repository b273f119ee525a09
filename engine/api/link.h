#pragma once

#include "engine/api/messages.h"

#include <QObject>
#include <memory>

namespace warplight {

// The one way to the machine that runs the debugger. Messages keep their order in both directions.
class Link : public QObject {
    Q_OBJECT
public:
    virtual void send(const Command& command) = 0;

signals:
    void received(const warplight::Event& event);
};

std::unique_ptr<Link> makeLocalLink();

} // namespace warplight
