#include "widgets/timeline/timeline_view.h"

#include "engine/api/function_names.h"
#include "widgets/common/pane.h"
#include "widgets/common/theme.h"

#include <QPainter>
#include <QToolTip>
#include <QWheelEvent>
#include <cmath>

namespace warplight {
namespace {

QString durationText(double ns, int digits = 4) {
    const int unit = std::clamp(int(std::log10(std::max(1.0, ns)) / 3), 0, 3);
    return QString::number(ns / std::pow(1000, unit), 'g', digits) + ' ' + QStringList{"ns", "µs", "ms", "s"}[unit];
}

QColor colorOf(const TraceEvent& event, const QPalette& palette) {
    if (event.kind == TraceEventKind::Failure || event.racesWith >= 0)
        return theme::fault();
    if (event.kind == TraceEventKind::Wait || event.kind == TraceEventKind::Other)
        return palette.placeholderText().color();
    return event.kind == TraceEventKind::Kernel ? theme::colorOf(theme::WarpLook::Running) : theme::focusMark();
}

} // namespace

Timeline::Timeline(Trace recorded) : trace(std::move(recorded)) {
    enum { Failed = -2, Untimed = -1 };
    QMap<int, QList<int>> byStream;
    const QList<TraceEvent>& events = trace.events;
    for (int i = 0; i < events.size(); ++i) {
        byStream[events[i].kind == TraceEventKind::Failure ? Failed
                 : events[i].duration < 0                  ? Untimed
                                                           : events[i].stream]
            << i;
        end = std::max(end, events[i].start + events[i].duration);
    }
    places.resize(trace.isUntimed ? events.size() : 0);
    for (auto [stream, members] : byStream.asKeyValueRange()) {
        std::ranges::stable_sort(members, {}, [&](int member) { return events[member].start; });
        const QHash<int, QString> titles{{Failed, Tr::tr("Failed calls")},
                                         {Untimed, Tr::tr("Not timed")},
                                         {TraceEvent::hostStream, Tr::tr("Host")},
                                         {TraceEvent::defaultStream, Tr::tr("Default stream")}};
        for (qsizetype position = 0; position < members.size() && trace.isUntimed; ++position) {
            places[members[position]] = {int(rows.size()), position};
            if (const TraceEvent& event = events[members[position]]; event.awaited >= 0 || event.racesWith >= 0)
                linked << members[position];
        }
        rows << Row{titles.value(stream, Tr::tr("Stream %1").arg(stream)), members};
    }
}

TimelineView::TimelineView() {
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Timeline"));
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
}

void TimelineView::present(const Timeline& timeline) {
    timeline_ = timeline;
    chosen_.reset();
    setMinimumHeight(topOf(int(timeline.rows.size())));
    fit();
    showRace();
}

// The newest, with room for the names of both sides if they are near each other.
void TimelineView::showRace() {
    constexpr qint64 stepsAround = 4;
    const QList<TraceEvent>& events = timeline_.trace.events;
    const auto races = [](const TraceEvent& event) { return event.racesWith >= 0; };
    const auto later = std::find_if(events.crbegin(), events.crend(), races);
    if (later == events.crend() || later->racesWith >= events.size())
        return;
    const qint64 margin = stepsAround * Trace::untimedStep;
    const qint64 first = events[later->racesWith].start - margin;
    zoom(double(timeline_.end) / double(later->start + later->duration + margin - first), labelWidth());
    pan(double(first));
}

void TimelineView::fit() {
    nsPerPixel_ = fittedScale();
    fitted_ = true;
    pan(0);
}

void TimelineView::zoom(double factor, double x) {
    const double fixed = timeAt(x);
    nsPerPixel_ = std::min(fittedScale(), std::max(0.5, nsPerPixel_ / factor));
    fitted_ = nsPerPixel_ == fittedScale();
    pan(fixed - (x - labelWidth()) * nsPerPixel_);
}

void TimelineView::pan(double start) {
    start_ = std::max(0.0, std::min(start, double(timeline_.end) * (1 - nsPerPixel_ / fittedScale())));
    update();
}

QRectF TimelineView::rectOf(int row, qsizetype position) const {
    const TraceEvent& event = eventAt({row, position});
    const double left = std::max(-10.0, xOf(double(event.start)));
    const double right = std::min(width() + 10.0, xOf(double(event.start + event.duration)));
    if (timeline_.trace.isUntimed) {
        const double gap = std::min(3.0, (right - left) / 8);
        return {left + gap, double(topOf(row) + 5), std::max(1.0, right - left - 2 * gap), double(rowHeight() - 10)};
    }
    return {left, double(topOf(row) + 2), std::max(event.duration < 0 ? 3.0 : 1.0, right - left),
            double(rowHeight() - 4)};
}

qsizetype TimelineView::firstAfter(int row, double time) const {
    const QList<int>& events = timeline_.rows[row].events;
    return std::ranges::upper_bound(events, time, {},
                                    [this](int event) { return double(timeline_.trace.events[event].start); }) -
           events.begin();
}

std::optional<TimelineView::Spot> TimelineView::spotAt(QPointF point) const {
    const int row = int(std::floor((point.y() - axisHeight()) / rowHeight()));
    if (row < 0 || row >= timeline_.rows.size() || point.x() < labelWidth())
        return std::nullopt;
    const qsizetype next = firstAfter(row, timeAt(point.x()));
    for (const double slack : {0.0, 4.0})
        for (const qsizetype position : {next - 1, next})
            if (position >= 0 && position < timeline_.rows[row].events.size() &&
                rectOf(row, position).adjusted(-slack, -2, slack, 2).contains(point))
                return Spot{row, position};
    return std::nullopt;
}

QString TimelineView::describeUntimed(const TraceEvent& event) const {
    const auto nameOf = [this](const TraceEvent& each) {
        const QString name = shortName(timeline_.trace.names.value(each.name).text);
        return each.value > 0 ? tr("%1, launch %2").arg(name, QString::number(each.value)) : name;
    };
    if (event.racesWith >= 0)
        return tr("%1: it races with %2").arg(nameOf(event), nameOf(timeline_.trace.events.value(event.racesWith)));
    return event.awaited >= 0 ? tr("A wait for %1").arg(nameOf(timeline_.trace.events.value(event.awaited)))
                              : nameOf(event);
}

QString TimelineView::describe(Spot spot) const {
    const TraceEvent& event = eventAt(spot);
    if (timeline_.trace.isUntimed)
        return describeUntimed(event);
    const QString name = shortName(timeline_.trace.names.value(event.name).text);
    if (event.kind == TraceEventKind::Failure)
        return tr("%1 returned %2").arg(name, cudaErrorName(int(event.value)));
    const QString what = event.kind != TraceEventKind::Kernel
                             ? tr("%1, %2").arg(name, QLocale().formattedDataSize(event.value))
                         : event.value > 0 ? tr("%1, launch %2").arg(name, QString::number(event.value))
                                           : tr("%1, in a graph").arg(name);
    return event.duration < 0
               ? tr("%1: it failed, was captured into a graph, or had not been timed when the program ended").arg(what)
               : tr("%1: %2, at %3")
                     .arg(what, durationText(double(event.duration)), durationText(double(event.start), 7));
}

void TimelineView::choose(Spot spot) {
    chosen_ = spot;
    if (const QRectF box = rectOf(spot.row, spot.position);
        box.right() < labelWidth() || box.left() > width() ||
        xOf(double(eventAt(spot).start + eventAt(spot).duration)) < 0)
        pan(double(eventAt(spot).start) - nsPerPixel_ * width() / 3);
    setAccessibleDescription(describe(spot));
    emit described(describe(spot));
    update();
}

void TimelineView::activate() {
    if (chosen_ && eventAt(*chosen_).kind == TraceEventKind::Kernel)
        emit kernelChosen({timeline_.trace.names.value(eventAt(*chosen_).name).symbol, eventAt(*chosen_).value});
}

void TimelineView::paintAxis(QPainter& painter) const {
    const double least = nsPerPixel_ * fontMetrics().horizontalAdvance('0') * 13;
    double step = std::pow(10, std::floor(std::log10(least)));
    step *= step * 2 >= least ? 2 : step * 5 >= least ? 5 : 10;
    for (auto tick = qint64(std::ceil(start_ / step)); xOf(double(tick) * step) < width(); ++tick) {
        const int x = int(xOf(double(tick) * step));
        painter.setPen(theme::tinted(palette().text().color(), 0.15));
        painter.drawLine(x, 0, x, height());
        painter.setPen(palette().placeholderText().color());
        painter.drawText(x + 4, fontMetrics().ascent() + 4, durationText(double(tick) * step, 9));
    }
}

void TimelineView::paintRow(QPainter& painter, int row) const {
    for (qsizetype position = std::max<qsizetype>(0, firstAfter(row, start_) - 1);
         position < timeline_.rows[row].events.size();) {
        const TraceEvent& event = eventAt({row, position});
        const QRectF box = rectOf(row, position);
        if (box.left() > width())
            break;
        const QColor color = colorOf(event, palette());
        painter.fillRect(box, color);
        if (box.width() > 4)
            painter.fillRect(box.adjusted(1, 1, -1, -1), theme::tinted(color, 0.35));
        // A copy that is too narrow for its name still differs from a kernel: it has a notch.
        if ((event.kind == TraceEventKind::Copy || event.kind == TraceEventKind::Fill) && box.width() <= 29)
            painter.fillRect(box.adjusted(0, box.height() / 2 - 2, 0, 2 - box.height() / 2), palette().base());
        if (const QRectF room = box.adjusted(std::max(3.0, labelWidth() - box.left() + 3), 0, -2, 0); room.width() > 24)
            painter.drawText(room, Qt::AlignVCenter,
                             fontMetrics().elidedText(shortName(timeline_.trace.names.value(event.name).text),
                                                      Qt::ElideRight, int(room.width())));
        // Of the events that start in one pixel, only the first and the last can be seen.
        position = std::max(position + 1, firstAfter(row, timeAt(std::floor(box.left()) + 1)) - 1);
    }
}

void TimelineView::paintLinks(QPainter& painter) const {
    constexpr double narrowestStep = 6;
    constexpr double headSize = 3;
    const QList<TraceEvent>& events = timeline_.trace.events;
    const bool showsWaits = double(Trace::untimedStep) / nsPerPixel_ >= narrowestStep;
    painter.setRenderHint(QPainter::Antialiasing);
    for (const int index : timeline_.linked) {
        const bool isRace = events[index].racesWith >= 0;
        const int earlier = isRace ? events[index].racesWith : events[index].awaited;
        if (earlier >= index || (!isRace && !showsWaits) || xOf(double(events[index].start)) < labelWidth() ||
            xOf(double(events[earlier].start)) > width())
            continue;
        const QRectF from = rectOf(timeline_.places[earlier].row, timeline_.places[earlier].position);
        const QRectF to = rectOf(timeline_.places[index].row, timeline_.places[index].position);
        const double down = to.top() >= from.top() ? 1 : -1;
        const QPointF tip(to.center().x(), down > 0 ? to.top() : to.bottom());
        const QColor color = isRace ? theme::fault() : palette().text().color();
        painter.setPen(QPen(color, isRace ? 2 : 1, isRace ? Qt::DashLine : Qt::SolidLine));
        // It runs along the edge of the earlier one's row, so that it crosses no name.
        const double edge = down > 0 ? from.bottom() + 3 : from.top() - 3;
        painter.drawPolyline(QPolygonF{{from.center().x(), down > 0 ? from.bottom() : from.top()},
                                       {from.center().x(), edge},
                                       {tip.x(), edge},
                                       tip});
        if (!isRace)
            painter.drawPolyline(
                QPolygonF{tip + QPointF(-headSize, -down * headSize), tip, tip + QPointF(headSize, -down * headSize)});
    }
}

void TimelineView::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    if (!timeline_.trace.isUntimed)
        paintAxis(painter);
    painter.setPen(palette().text().color());
    for (int row = std::max(0, event->rect().top() / rowHeight() - 1);
         row < timeline_.rows.size() && topOf(row) < event->rect().bottom(); ++row) {
        painter.setClipping(false);
        painter.drawText(QRectF(6, topOf(row), labelWidth() - 8, rowHeight()), Qt::AlignVCenter,
                         timeline_.rows[row].title);
        painter.setClipRect(QRectF(labelWidth() - 2, 0, width(), height()));
        paintRow(painter, row);
    }
    paintLinks(painter);
    painter.setPen(QPen(palette().text().color(), 2));
    if (chosen_)
        painter.drawRect(rectOf(chosen_->row, chosen_->position).adjusted(-1, -1, 1, 1));
}

bool TimelineView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::optional<Spot> spot = spotAt(help->pos());
    QToolTip::showText(help->globalPos(), spot ? plainToolTip(describe(*spot)) : QString(), this);
    return true;
}

void TimelineView::resizeEvent(QResizeEvent*) {
    fitted_ ? fit() : zoom(1, labelWidth());
}

void TimelineView::wheelEvent(QWheelEvent* event) {
    if (event->position().x() < labelWidth())
        return event->ignore();
    zoom(std::pow(1.5, event->angleDelta().y() / 120.0), event->position().x());
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
    dragFrom_ = event->position().x();
    if (const std::optional<Spot> spot = spotAt(event->position()))
        choose(*spot);
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
    pan(start_ - (event->position().x() - std::exchange(dragFrom_, event->position().x())) * nsPerPixel_);
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const std::optional<Spot> spot = spotAt(event->position())) {
        choose(*spot);
        activate();
    }
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key >= Qt::Key_Left && key <= Qt::Key_Down && !timeline_.rows.isEmpty()) {
        const Spot from = chosen_.value_or(Spot{});
        const int row =
            std::clamp(from.row + (key == Qt::Key_Down) - (key == Qt::Key_Up), 0, int(timeline_.rows.size()) - 1);
        const qsizetype position = row != from.row
                                       ? firstAfter(row, double(eventAt(from).start))
                                       : from.position + (key == Qt::Key_Right && chosen_) - (key == Qt::Key_Left);
        choose({row, std::clamp<qsizetype>(position, 0, timeline_.rows[row].events.size() - 1)});
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        activate();
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoom(key == Qt::Key_Minus ? 0.5 : 2,
             chosen_ ? rectOf(chosen_->row, chosen_->position).center().x() : width() / 2.0);
    } else if (key == Qt::Key_0) {
        fit();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace warplight
