// Without `validatorUrl: null`, the page would send the document's address to another host.
window.SwaggerUIBundle({ url: "/openapi.json", dom_id: "#reference", deepLinking: true, validatorUrl: null });
