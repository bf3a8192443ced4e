// 1 where the value is below the edge, and smoothed over a pixel.
float below(float value, float edge) {
    return clamp((edge - value) / (fwidth(value) + 1e-6) + 0.5, 0.0, 1.0);
}
