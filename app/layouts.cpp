#include "app/layouts.h"

#include <QDockWidget>
#include <QLayout>
#include <QSettings>

namespace warplight {
namespace {

using Side = Layouts::Side;

constexpr int layoutVersion = 1;

int extentOf(QSize size, Qt::Orientation direction) {
    return direction == Qt::Horizontal ? size.width() : size.height();
}

// Panes that share a place as tabs. The hidden ones appear there when they are asked for.
struct TabGroup {
    Qt::DockWidgetArea area;
    QSize percent; // Of the window. 0 leaves that direction to the other groups.
    QStringList shown;
    QStringList hidden;

    QStringList names() const { return shown + hidden; }
    int extentIn(const QWidget& docks, Qt::Orientation direction) const {
        return extentOf(docks.window()->size(), direction) * extentOf(percent, direction) / 100;
    }
};

QList<TabGroup> groupsFor(Side side) {
    const TabGroup timeline{Qt::TopDockWidgetArea, {0, 20}, {}, {"timeline"}};
    const TabGroup sources{Qt::LeftDockWidgetArea, {18, 0}, {}, {"sources"}};
    if (side == Side::Host)
        return {
            {Qt::BottomDockWidgetArea, {33, 28}, {"stack", "breakpoints"}, {}},
            {Qt::BottomDockWidgetArea, {33, 28}, {"output", "console"}, {"build", "writers"}},
            {Qt::RightDockWidgetArea, {34, 43}, {"locals", "watch"}, {"registers", "savedLaunch", "runs", "tensors"}},
            {Qt::RightDockWidgetArea,
             {34, 43},
             {},
             {"buffer", "log", "findings", "processes", "launches", "allocations", "modules", "disassembly", "grid",
              "groups", "warpWatch", "gridWatch", "gpuInfo", "past", "changes", "why"}},
            timeline,
            sources};
    return {{Qt::BottomDockWidgetArea, {40, 32}, {"locals", "watch"}, {"registers", "build", "tensors"}},
            {Qt::BottomDockWidgetArea, {26, 32}, {"stack", "breakpoints", "output", "console"}, {}},
            {Qt::RightDockWidgetArea,
             {34, 31},
             {"grid", "groups", "launches"},
             {"allocations", "modules", "findings", "writers", "savedLaunch"}},
            {Qt::RightDockWidgetArea,
             {34, 55},
             {"warpWatch", "gridWatch", "buffer", "past"},
             {"gpuInfo", "disassembly", "processes", "log", "changes", "why", "runs"}},
            timeline,
            sources};
}

// The one layout of earlier releases has become that for the GPU.
QString keyOf(Side side) {
    return side == Side::Host ? "hostLayout" : "layout";
}

bool hasPane(const QByteArray& state, const QString& name) {
    QByteArray spelled;
    QDataStream stream(&spelled, QIODevice::WriteOnly);
    stream << name;
    return state.contains(spelled);
}

} // namespace

Layouts::Layouts(QMainWindow& window, bool isKept) : window_(window), isKept_(isKept) {
    for (const Side side : {Side::Host, Side::Gpu})
        if (isKept && QSettings().contains(keyOf(side)))
            states_[side] = QSettings().value(keyOf(side)).toByteArray();
    // Whoever has only ever had one layout finds it again.
    if (states_.keys() == QList{Side::Gpu})
        side_ = Side::Gpu;
}

QDockWidget* Layouts::dock(const QString& name) const {
    return window_.findChild<QDockWidget*>(name, Qt::FindDirectChildrenOnly);
}

void Layouts::open() {
    // A pane that was asked for in the meantime stays.
    QList<QDockWidget*> wanted = window_.findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly);
    wanted.removeIf([](const QDockWidget* pane) { return pane->isHidden(); });
    isOpen_ = true;
    arrange();
    for (QDockWidget* pane : std::as_const(wanted)) {
        pane->show();
        pane->raise();
    }
}

void Layouts::use(Side side) {
    if (side == side_)
        return;
    if (isOpen_)
        states_[side_] = window_.saveState(layoutVersion);
    side_ = side;
    if (!isOpen_)
        return;
    // These belong to the run, whichever side it has stopped on.
    QStringList staying{"processes", "sources", "log", "writers", "why", "savedLaunch", "runs"};
    staying.removeIf([this](const QString& name) { return dock(name)->isHidden(); });
    arrange();
    for (const QString& name : std::as_const(staying))
        dock(name)->show();
    // One of these may be what has led to the other side.
    for (const char* name : {"savedLaunch", "writers", "why"})
        if (staying.contains(name))
            dock(name)->raise();
}

void Layouts::reveal(const QString& name) {
    QDockWidget* pane = dock(name);
    const bool wasHidden = pane->isHidden();
    pane->show();
    pane->raise();
    if (!isOpen_ || !wasHidden || pane->isFloating() || !window_.tabifiedDockWidgets(pane).isEmpty())
        return;
    window_.layout()->activate();
    const QList<TabGroup> groups = groupsFor(side_);
    const TabGroup& group =
        *std::ranges::find_if(groups, [&](const TabGroup& each) { return each.names().contains(name); });
    for (const Qt::Orientation direction : {Qt::Horizontal, Qt::Vertical})
        if (const int usual = group.extentIn(window_, direction); usual > extentOf(pane->size(), direction))
            window_.resizeDocks({pane}, {usual}, direction);
}

void Layouts::arrange() {
    reset();
    const QByteArray state = states_.value(side_);
    if (window_.restoreState(state, layoutVersion))
        placeNewPanes(state);
}

void Layouts::store() {
    if (!isOpen_ || !isKept_)
        return;
    states_[side_] = window_.saveState(layoutVersion);
    for (const auto& [side, state] : states_.asKeyValueRange())
        QSettings().setValue(keyOf(side), state);
}

// Qt would give each pane that the stored layout lacks a strip of its own.
void Layouts::placeNewPanes(const QByteArray& state) {
    for (const TabGroup& group : groupsFor(side_)) {
        QDockWidget* leader = dock(group.names().first());
        for (const QString& name : group.names()) {
            if (hasPane(state, name))
                continue;
            const bool canJoin = dock(name) != leader && !leader->isHidden() && !leader->isFloating();
            if (canJoin)
                window_.tabifyDockWidget(leader, dock(name));
            else
                window_.addDockWidget(group.area, dock(name));
            dock(name)->setVisible(canJoin && group.shown.contains(name));
        }
    }
}

void Layouts::reset() {
    const QList<TabGroup> groups = groupsFor(side_);
    for (QDockWidget* pane : window_.findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly)) {
        pane->setFloating(false);
        window_.removeDockWidget(pane);
    }
    for (const TabGroup& group : groups) {
        QDockWidget* leader = dock(group.names().first());
        window_.addDockWidget(group.area, leader);
        for (const QString& name : group.names().sliced(1))
            window_.tabifyDockWidget(leader, dock(name));
        leader->show();
    }
    // A hidden pane remembers the size that it had.
    resizeGroups();
    for (const TabGroup& group : groups) {
        for (const QString& name : group.names())
            dock(name)->setVisible(group.shown.contains(name));
        dock(group.names().first())->raise();
    }
    resizeGroups();
}

void Layouts::resizeGroups() {
    window_.layout()->activate();
    for (const Qt::Orientation direction : {Qt::Horizontal, Qt::Vertical}) {
        QList<QDockWidget*> leaders;
        QList<int> sizes;
        for (const TabGroup& group : groupsFor(side_)) {
            QDockWidget* leader = dock(group.names().first());
            const int size = group.extentIn(window_, direction);
            if (size == 0 || leader->isHidden())
                continue;
            leaders << leader;
            sizes << size;
        }
        window_.resizeDocks(leaders, sizes, direction);
    }
    window_.layout()->activate();
}

} // namespace warplight
