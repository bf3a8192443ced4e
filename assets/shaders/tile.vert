uniform mat4 p3d_ModelViewProjectionMatrix;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;
in vec2 p3d_MultiTexCoord0;

flat out vec3 shape;  // half the width, half the height, and the corners' radius
flat out vec4 paint;  // sRGB, and the border's width
out vec2 offset;      // from the middle

void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    shape = p3d_Normal;
    paint = p3d_Color;
    offset = p3d_MultiTexCoord0;
}
