// The glow around a ball, drawn on a sphere HALO times its size.

void main() {
    float square_on = dot(normalize(facing), normalize(to_eye));
    float radii = HALO * sqrt(max(0.0, 1.0 - square_on * square_on));
    pixel = vec4(GLOW, smoothstep(0.85, 1.0, radii) * (1.0 - smoothstep(1.15, HALO, radii)));
}
