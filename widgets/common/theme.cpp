#include "widgets/common/theme.h"

#include "engine/api/text.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>
#include <QWidget>
#include <array>

namespace warplight::theme {
namespace {

constexpr const char* showsCode = "showsCode";

struct FontChoice {
    QString family;
    int size = 0;
};

FontChoice& chosenCodeFont() {
    static FontChoice choice;
    return choice;
}

class PaletteIconEngine : public QIconEngine {
public:
    explicit PaletteIconEngine(QByteArray svg) : svg_(std::move(svg)) {}
    QIconEngine* clone() const override { return new PaletteIconEngine(svg_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override {
        painter->save();
        painter->setOpacity(mode == QIcon::Disabled ? 0.3 : 1);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", QApplication::palette().text().color().name().toLatin1()))
            .render(painter, rect);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    QByteArray svg_;
};

// Fusion's own icons for these are dark whatever the palette is.
class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override {
        if (which == SP_TitleBarCloseButton || which == SP_DockWidgetCloseButton)
            return icon("close");
        return which == SP_TitleBarNormalButton ? icon("float") : QProxyStyle::standardIcon(which, option, widget);
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        if (element == PE_IndicatorTabClose)
            return icon("close").paint(painter, option->rect.adjusted(2, 2, -2, -2));
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        // A dark menu would have no edge against the source behind it.
        if (element == PE_FrameMenu && isDark()) {
            painter->setPen(tinted(Qt::white, 0.25));
            painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        }
    }

    // Fusion tells the active tab from the others by a shade, which a dark palette swallows.
    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        constexpr int lineWidth = 2;
        QProxyStyle::drawControl(element, option, painter, widget);
        const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option);
        if (element != CE_TabBarTabShape || !tab || !(tab->state & State_Selected))
            return;
        QRect area = tab->rect.adjusted(1, 0, -1, 0);
        if (isDark())
            painter->fillRect(area, tinted(Qt::white, 0.18));
        if (tab->shape == QTabBar::RoundedSouth)
            area.setTop(area.bottom() - lineWidth + 1);
        area.setHeight(lineWidth);
        painter->fillRect(area, QApplication::palette().link());
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        return metric == PM_MenuPanelWidth ? 1 : QProxyStyle::pixelMetric(metric, option, widget);
    }
};

QPalette paletteOf(QColor window, QColor base, QColor text, QColor muted, QColor accent) {
    QPalette palette(window, window);
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, window);
    palette.setColor(QPalette::PlaceholderText, muted);
    palette.setColor(QPalette::Highlight, QColor(0x2f6fd0));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, accent);
    for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, muted);
    }
    return palette;
}

} // namespace

void apply(Scheme scheme) {
    QApplication::setStyle(new Style);
    if (scheme == Scheme::Dark)
        QApplication::setPalette(paletteOf(0x2b2e33, 0x1e2024, 0xe3e5e8, 0x9299a3, 0x7db1ff));
    else if (scheme == Scheme::Light)
        QApplication::setPalette(paletteOf(0xf0f1f3, 0xffffff, 0x1d2126, 0x6b727c, 0x1a5fc8));
    else
        QApplication::setPalette(QPalette());
}

bool isDark() {
    return QApplication::palette().base().color().lightness() < 128;
}

QFont codeFont() {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    QStringList families{chosenCodeFont().family, "DejaVu Sans Mono", "Source Code Pro", font.family()};
    families.removeAll(QString());
    font.setFamilies(families);
    font.setPointSizeF(chosenCodeFont().size > 0 ? chosenCodeFont().size : QApplication::font().pointSizeF());
    return font;
}

void setCodeFont(const QString& family, int size) {
    chosenCodeFont() = {family, size};
    for (QWidget* widget : QApplication::allWidgets())
        if (widget->property(showsCode).toBool())
            widget->setFont(codeFont());
}

void useCodeFont(QWidget* widget) {
    widget->setProperty(showsCode, true);
    widget->setFont(codeFont());
}

QIcon icon(const QString& name) {
    QFile file(":/icons/" + name + ".svg");
    return file.open(QIODevice::ReadOnly) ? QIcon(new PaletteIconEngine(file.readAll())) : QIcon();
}

QColor changed() {
    return isDark() ? 0xff8a80 : 0xc62828;
}

QColor fault() {
    return 0xe0443e;
}

QColor focusMark() {
    return 0xf2b705;
}

QColor notResident() {
    return tinted(Qt::gray, 0.22);
}

WarpLook lookOf(const Warp& warp) {
    if (warp.state == WarpState::Running)
        return warp.isWaiting() ? WarpLook::Waiting : WarpLook::Running;
    return warp.state == WarpState::Faulted ? WarpLook::Faulted : WarpLook::AtBreakpoint;
}

QColor colorOf(WarpLook look) {
    return QList<QColor>{0x3f8fdb, 0x9468d0, 0xe8962e, fault()}[int(look)];
}

QString nameOf(WarpLook look) {
    return QStringList{Tr::tr("running"), Tr::tr("at a barrier"), Tr::tr("at a breakpoint"),
                       Tr::tr("faulted")}[int(look)];
}

QRgb heat(double fraction) {
    static constexpr std::array<QRgb, 5> stops{0x24205c, 0x33628f, 0x239a8b, 0x7fcf57, 0xfbe63a};
    const double position = std::clamp(fraction, 0.0, 1.0) * double(stops.size() - 1);
    const size_t low = std::min(size_t(position), stops.size() - 2);
    const auto mix = [&](int (*channel)(QRgb)) {
        return int(std::lerp(channel(stops[low]), channel(stops[low + 1]), position - double(low)));
    };
    return qRgb(mix(qRed), mix(qGreen), mix(qBlue));
}

QColor tinted(const QColor& color, double strength) {
    const QColor base = QApplication::palette().base().color();
    const auto mix = [&](int from, int to) { return int(std::lerp(from, to, strength)); };
    return {mix(base.red(), color.red()), mix(base.green(), color.green()), mix(base.blue(), color.blue())};
}

void drawCross(QPainter& painter, QPointF centre, double size) {
    const QRectF box(centre - QPointF(size, size) / 2, QSizeF(size, size));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Qt::white, 1.5));
    painter.drawLines(QList<QLineF>{{box.topLeft(), box.bottomRight()}, {box.topRight(), box.bottomLeft()}});
    painter.restore();
}

} // namespace warplight::theme
