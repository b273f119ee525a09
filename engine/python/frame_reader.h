#pragma once

#include "engine/python/arrays.h"
#include "engine/python/path.h"

namespace warplight::python {

// The variables of one Python frame, for as long as the program stands still.
class FrameReader {
public:
    FrameReader(Debuggee& debuggee, const Objects& objects, MemoryReader& memory, quint64 frame, bool isGpuBusy);

    static bool isOwnHandle(const QString& handle) { return handle.startsWith("python "); }
    // Whether the expression has one of the frame's names, or has the form of a Path. Any other is the debugger's to
    // evaluate.
    bool isMeant(const QString& expression);

    Variables locals();
    Variable evaluate(const QString& expression);
    // These throw a Failure.
    Variables children(const ChildrenRequest& request);
    BufferInfo describe(const BufferRequest& request);

private:
    // An object, or the text of something that is none, such as a tensor's shape.
    using Value = std::variant<Object, QString>;

    std::optional<Object> find(const QString& name);
    Value follow(const QString& expression);
    Value take(Object object, const Path::Step& step);
    std::optional<Object> attributeOf(Object object, const QString& name) const;
    std::optional<Object> valueFor(Object dict, const Path::Step& key) const;
    QString propertyOf(const DenseTensor& tensor, const QString& name);
    QString textOf(Object object);
    Variable variableFor(const QString& name, const QString& expression, Object object);

    const Objects& objects_;
    MemoryReader& memory_;
    Arrays arrays_;
    quint64 frame_;
    bool isGpuBusy_;
    std::optional<QList<Attribute>> names_;       // The locals, and then the globals.
    QList<std::pair<Object, QString>> handedOut_; // With their expressions.
};

} // namespace warplight::python
