package io.millrace.api;

/** A component that moves no rows. It is a subjob by itself. */
public interface Action<S extends Record> extends Component<S> {
  void run(S settings, RunContext context) throws Exception;
}
