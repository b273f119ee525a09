#pragma once

#include <QMainWindow>

namespace warplight {

// One arrangement of the panes for host code, and one for GPU code. Each keeps what the user has changed in it.
class Layouts {
public:
    enum class Side { Host, Gpu };

    // The panes are the window's docks, and are known by their names. If `isKept`, both layouts outlast the program.
    Layouts(QMainWindow& window, bool isKept);

    // Sizes only take hold once the window has its own, so nothing is arranged before this.
    void open();
    void use(Side side);
    // Brings a pane to the front. One that opens a place of its own gets at least its usual room.
    void reveal(const QString& name);
    // The present one only.
    void reset();
    void store();

private:
    void arrange();
    void resizeGroups();
    void placeNewPanes(const QByteArray& state);
    QDockWidget* dock(const QString& name) const;

    QMainWindow& window_;
    bool isKept_;
    bool isOpen_ = false;
    Side side_ = Side::Host;
    QMap<Side, QByteArray> states_;
};

} // namespace warplight
