#pragma once

#include <QFrame>
#include <functional>

class QHBoxLayout;
class QLabel;
class QToolButton;

namespace warplight {

// A sentence that needs attention, with buttons for what can be done about it.
class Banner : public QFrame {
    Q_OBJECT
public:
    enum class Severity { Note, Warning, Error };
    struct Offer {
        QString label;
        std::function<void()> accept;
    };

    Banner();
    void present(Severity severity, const QString& text, const QList<Offer>& offers = {});
    // Empty while it is hidden.
    QString text() const;
    // Gives its first button the keyboard.
    void enter();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Severity severity_ = Severity::Note;
    QLabel* label_;
    QHBoxLayout* offers_;
    QToolButton* close_;
};

} // namespace warplight
