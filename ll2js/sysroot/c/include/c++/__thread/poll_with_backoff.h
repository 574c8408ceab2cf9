// -*- C++ -*-
// libc++ spins, yields or blocks depending on how long it has waited, which would make scheduling depend on the clock.
// Nothing else runs while a thread spins, so each policy is told that it is time to block.
#ifndef LL2JS_POLL_WITH_BACKOFF_H
#define LL2JS_POLL_WITH_BACKOFF_H

#define __libcpp_thread_poll_with_backoff __poll_with_timed_backoff
#include_next <__thread/poll_with_backoff.h>
#undef __libcpp_thread_poll_with_backoff

_LIBCPP_BEGIN_NAMESPACE_STD

template <class _Backoff>
struct __blocking_backoff {
  _Backoff& __policy_;
  _LIBCPP_HIDE_FROM_ABI bool operator()(chrono::nanoseconds) const { return __policy_(chrono::microseconds(100)); }
};

template <class _Poll, class _Backoff>
_LIBCPP_HIDE_FROM_ABI bool __libcpp_thread_poll_with_backoff(
    _Poll&& __poll, _Backoff&& __backoff, chrono::nanoseconds __max_elapsed = chrono::nanoseconds::zero()) {
  __blocking_backoff<_Backoff> __blocking = {__backoff};
  return std::__poll_with_timed_backoff(__poll, __blocking, __max_elapsed);
}

_LIBCPP_END_NAMESPACE_STD
#endif
