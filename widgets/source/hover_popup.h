#pragma once

#include "widgets/variables/variable_view.h"

#include <QLabel>
#include <QTimer>

namespace warplight {

// The value under the mouse. It stays while the mouse is over it, so that it can be expanded.
class HoverPopup : public QFrame {
    Q_OBJECT
public:
    HoverPopup(Workspace& workspace, QWidget* parent);

    // Appears below `anchor`, which is in global coordinates, unless the name means nothing here.
    void request(const QString& expression, const QRect& anchor);
    const QString& expression() const { return expression_; }
    // Hides soon, unless the mouse comes in.
    void release();

protected:
    void leaveEvent(QEvent*) override { release(); }

private:
    void dismiss();
    void fit();

    Workspace& workspace_;
    Latest value_;
    Latest lanes_;
    VariableView* view_;
    QLabel* spread_;
    QString expression_;
    QTimer linger_;
};

} // namespace warplight
