// GLSL leaves these undefined for some arguments. One card then gives 0, and another a NaN, which
// shows as a black or white speck. No other file calls them bare.

#ifndef GUARDED
#define GUARDED

float power(float base, float exponent) { return pow(max(base, 0.0), exponent); }

float root(float square) { return sqrt(max(square, 0.0)); }
vec3 root(vec3 square) { return sqrt(max(square, 0.0)); }

float inverse_root(float square) { return inversesqrt(max(square, 1e-20)); }
vec3 inverse_root(vec3 square) { return inversesqrt(max(square, 1e-20)); }

// A vector with no length stays so.
vec2 unit(vec2 way) { return way * inverse_root(dot(way, way)); }
vec3 unit(vec3 way) { return way * inverse_root(dot(way, way)); }

// 0 for a value of 1 or less.
float doublings(float value) { return log2(max(value, 1.0)); }

// From 0 to pi, on either side of the x axis.
float angle_from_x(float x, float y) { return atan(max(abs(y), 1e-20), x); }

// For edges that are not plain numbers.
float ramp(float low, float high, float value) { return smoothstep(0.0, max(high - low, 1e-9), value - low); }

// For a divisor.
float nonzero(float value) { return abs(value) < 1e-9 ? 1e-9 : value; }
vec3 nonzero(vec3 value) { return mix(value, vec3(1e-9), lessThan(abs(value), vec3(1e-9))); }

#endif
