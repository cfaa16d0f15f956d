// Undoes hide_macros.inc.

#pragma pop_macro("far")
#pragma pop_macro("max")
#pragma pop_macro("min")
#pragma pop_macro("near")
#pragma pop_macro("small")

#ifdef _MSC_VER
#pragma warning(pop)
#endif
