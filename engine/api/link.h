#pragma once

#include "engine/api/machine.h"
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

// Its destructor waits until the debugger has gone.
std::unique_ptr<Link> makeLink(const Machine& machine = {});
// Ends it without waiting.
void retire(std::unique_ptr<Link> link);

} // namespace warplight
